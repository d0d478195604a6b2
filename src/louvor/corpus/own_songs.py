"""A user's own songs, labels and years, as corpus entries."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from louvor.corpus.entry import Entry, Ledger
from louvor.errors import InputError
from louvor.songs.columns import value_of
from louvor.songs.labels import parse_label, parse_theme, themes_of
from louvor.songs.readers import read_songs
from louvor.songs.song import Song

SAMPLE = Path(__file__).parent / "data" / "sample.jsonl"
PEOPLE = "people"
# People's labels for some songs, by those songs' ids; for None, all of them under the ids they were judged by.
type Judgements = Callable[[Sequence[Entry] | None], Mapping[str, int]]


def entry_of(song: Song, source: str = "own", label_source: str = "table") -> Entry:
    """The song with the label, theme and share that its table gave it, where they agree."""
    try:
        label = parse_label(value_of(song, "label"))
    except InputError as error:
        raise InputError(f"song {song.id}: {error}") from error
    entry = Entry(
        song.id, song.text, str(value_of(song, "source") or source), song.title, song.author, song.year
    )
    if song.year:
        entry.year_source = str(value_of(song, "year_source") or "table")
    if label is not None:
        entry.theme, entry.share = parse_theme(value_of(song, "theme")), _share(value_of(song, "share"))
        set_label(entry, label, str(value_of(song, "label_source") or label_source))
    return entry


def own_entries(songs: Iterable[Song], ledger: Ledger, source: str, label_source: str) -> Iterator[Entry]:
    """An entry for each song, with an id that no other has."""
    uses: dict[str, int] = {}
    for song in songs:
        entry = entry_of(song, source, label_source)
        ledger.read[entry.source] += 1
        while entry.id in uses:
            uses[song.id] += 1
            entry.id = f"{song.id}#{uses[song.id]}"
        uses[entry.id] = 1
        if song.note:
            ledger.drop(entry.id, song.note)
        else:
            yield entry
    if repeated := sum(count > 1 for count in uses.values()):
        ledger.warnings.append(
            f"{repeated:,} ids name more than one song; the later songs got #2, #3 and so on"
        )


def set_label(entry: Entry, label: int, origin: str) -> None:
    """Label `entry`, and forget a theme or share that says otherwise."""
    entry.label, entry.label_source = label, origin
    if entry.theme not in themes_of(label):
        entry.theme = None
    if entry.share is not None and (entry.share > 50) != label:
        entry.share = None


def overrule(entries: Sequence[Entry], judgements: Judgements) -> int:
    """Put people's labels in place of any others. Return how many songs they were for."""
    labels = judgements(entries)
    judged = [entry for entry in entries if entry.id in labels]
    for entry in judged:
        set_label(entry, labels[entry.id], PEOPLE)
    return len(judged)


def add_years(entries: Iterable[Entry], table: Path) -> int:
    """Date the undated entries from a table of `id, year, year_source`. Return how many it named."""
    dated = {song.id: song for song in read_songs([table], need_text=False) if song.year}
    named = [(entry, dated[entry.id]) for entry in entries if entry.id in dated]
    for entry, song in named:
        if entry.year is None:
            entry.year, entry.year_source = song.year, str(value_of(song, "year_source") or "table")
    return len(named)


def _share(value: object) -> float | None:
    """A share from 0 to 100. A fraction could be either 0.8% or 80%, and is left out."""
    try:
        share = float(str(value).rstrip("% ").replace(",", "."))
    except ValueError:
        return None
    return share if share == 0 or 1 < share <= 100 else None
