"""One pass over the songs: date, author and verdict for each, keeping no lyrics."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache, cached_property
from itertools import batched
from typing import TYPE_CHECKING, NamedTuple

from louvor.errors import InputError
from louvor.songs.authors import NOBODY
from louvor.songs.columns import value_of
from louvor.songs.labels import WORSHIP, parse_label, parse_theme, themes_of
from louvor.songs.song import Song
from louvor.songs.text import plain
from louvor.studies.trend.result import Counts
from louvor.studies.trend.sample import UNKNOWN

if TYPE_CHECKING:
    from louvor.inference.classifier import Classifier

_BATCH = 1024
_EARLIEST = 1000


class Names:
    """Numbers for names, the same whatever their case, accents and punctuation."""

    def __init__(self, nobody: frozenset[str] = frozenset([""])) -> None:
        self.spellings: list[str] = []
        self._numbers: dict[str, int] = dict.fromkeys(nobody, UNKNOWN)
        self.number = cache(self._number)

    def _number(self, name: object) -> int:
        text = "" if name is None else str(name).strip()
        number = self._numbers.setdefault(plain(text), len(self.spellings))
        if number == len(self.spellings):
            self.spellings.append(text)
        return number


class Row(NamedTuple):
    """A song that enters the study."""

    year: int
    author: int
    source: int
    label: int
    predicted: bool
    theme: str | None


class Gathering:
    """The rows of a study, and the count of the songs left out. See `study` for the arguments."""

    def __init__(
        self,
        classifier_factory: Callable[[], Classifier],
        source: str | None,
        since: int | None,
        until: int | None,
        ignore_labels: bool,
        lengths: Sequence[int],
    ) -> None:
        self._factory, self._ignore_labels, self._lengths = classifier_factory, ignore_labels, lengths
        self._label, self._theme = cache(parse_label), cache(parse_theme)
        self._years = range(_EARLIEST, date.today().year + 2)
        self._wanted = range(since or self._years.start, until + 1 if until else self._years.stop)
        self.authors, self.sources = Names(NOBODY), Names()
        self.source = None if source is None else self.sources.number(source)
        self.counts = Counts()
        self.label_sources: Counter[str] = Counter()
        self.odd_years = 0
        self.rows: list[Row] = []
        # Year, author, the verdict on the whole song, and then the verdict at each length.
        self.by_length: list[tuple[int, ...]] = []

    @cached_property
    def classifier(self) -> Classifier:
        """The model, loaded when a song first needs it."""
        return self._factory()

    def read(self, songs: Iterable[Song]) -> None:
        """Take in `songs`."""
        for batch in batched(filter(self._admit, songs), _BATCH, strict=False):
            unlabelled = [song for song in batch if not self._take_label(song)]
            judged = self._judge(unlabelled)
            self.counts.unjudged += len(unlabelled) - len(judged)
            self.counts.predicted += len(judged)
            for song, label, theme in judged:
                self._add(song, label, True, theme)
            if self._lengths:
                self._vary_length(batch)

    def _admit(self, song: Song) -> bool:
        self.counts.read += 1
        if self.source is not None and self.sources.number(_cell(song, "source")) != self.source:
            self.counts.other_sources += 1
            return False
        if song.year is None or song.year not in self._years:
            self.counts.undated += 1
            self.odd_years += song.year is not None
            return False
        if song.year not in self._wanted:
            self.counts.other_years += 1
            return False
        return True

    def _take_label(self, song: Song) -> bool:
        try:
            label = None if self._ignore_labels else self._label(_cell(song, "label"))
        except InputError as error:
            raise InputError(f"song {song.id}: {error}") from error
        if label is None:
            return False
        self.counts.labelled += 1
        # `louvor classify` writes its verdicts as labels, with their probability beside them.
        origin = _cell(song, "label_source") or ("classifier" if _cell(song, "p_worship") else "table")
        self.label_sources[origin] += 1
        theme = self._theme(_cell(song, "theme"))
        self._add(song, label, False, theme if theme in themes_of(label) else None)
        return True

    def _add(self, song: Song, label: int, predicted: bool, theme: str | None) -> None:
        author, source = self.authors.number(song.author), self.sources.number(_cell(song, "source"))
        self.rows.append(Row(song.year or 0, author, source, label, predicted, theme))

    def _judge(self, songs: Sequence[Song], tokens: int | None = None) -> list[tuple[Song, int, str | None]]:
        songs = [song for song in songs if song.text.strip() and not song.note]
        predictions = (
            self.classifier.predict([song.text for song in songs], max_tokens=tokens) if songs else []
        )
        pairs = zip(songs, predictions, strict=True)
        return [(song, int(p.label == WORSHIP), p.theme) for song, p in pairs if p.label is not None]

    def _vary_length(self, songs: Sequence[Song]) -> None:
        readings = [self._judge(songs, tokens) for tokens in (None, *self._lengths)]
        for verdicts in zip(*readings, strict=True):
            song = verdicts[0][0]
            labels = (label for _, label, _ in verdicts)
            self.by_length.append((song.year or 0, self.authors.number(song.author), *labels))


def _cell(song: Song, role: str) -> str | None:
    value = value_of(song, role)
    return None if value is None else str(value)
