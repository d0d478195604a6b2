"""One visitor's songs, with the model's verdicts and the visitor's corrections."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from louvor.app.intake import take_in
from louvor.app.uploads import download_path
from louvor.corpus.own_songs import PEOPLE
from louvor.errors import InputError
from louvor.inference.classifier import Classifier
from louvor.inference.prediction import Prediction
from louvor.results.rows import FIELDS, row_of
from louvor.results.summary import Summary
from louvor.results.wording import pick
from louvor.results.writers import write_rows
from louvor.songs.columns import columns_for, find_column, role_of, set_aside, value_of
from louvor.songs.labels import LABELS, parse_label
from louvor.songs.song import Song

MODEL = "model"
_RESULTS = ("label", "p_worship", "theme", "unsure", "note", "label_source")


@dataclass(slots=True)
class Item:
    """A song, what the model said of it, and the label that a person gave it, if one did."""

    song: Song
    prediction: Prediction
    correction: str | None = None

    @property
    def verdict(self) -> Prediction:
        """The prediction as corrected. The model's theme stands only beside the model's label."""
        if self.correction is None:
            return self.prediction
        theme = self.prediction.theme if self.correction == self.prediction.label else None
        return replace(self.prediction, label=self.correction, theme=theme, unsure=False)

    @property
    def title(self) -> str:
        """What to call the song."""
        return self.song.title or self.song.id

    def row(self) -> dict[str, Any]:
        """The song's result, with its lyrics, so that a corpus can be built from it."""
        source = PEOPLE if self.correction else MODEL
        return row_of(self.song, self.verdict) | {"label_source": source, "text": self.song.text}


@dataclass
class Repertoire:
    """The songs so far. `problems` and `repeated` tell what the last upload left out."""

    items: list[Item] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    repeated: int = 0

    def add(self, paths: Iterable[str | Path], classifier: Classifier) -> None:
        """Read and judge more files. A song that is already here keeps its place and its correction."""
        intake = take_in(paths, held=[item.song for item in self.items])
        known = {_identity(item.song): item for item in self.items}
        self.problems, self.repeated = intake.problems, 0
        for song, prediction in classifier.stream(intake.songs):
            correction = self._saved_correction(song)
            if earlier := known.get(_identity(song)):
                earlier.correction = earlier.correction or correction
                self.repeated += 1
            else:
                self.items.append(Item(replace(song, extra=_other_columns(song)), prediction, correction))

    def summary(self) -> Summary:
        """The counts, with the corrections in."""
        summary = Summary()
        for item in self.items:
            summary.add(item.verdict)
        return summary

    def songs(self) -> list[Song]:
        """The songs, labelled only where a person did it, so that a study allows for the model's errors."""
        return [replace(item.song, extra={"label": item.correction}) for item in self.items]

    def save(self, format: str, lang: str) -> Path:
        """Write the table for download."""
        path = download_path(f"{pick(lang, 'repertoire', 'repertorio')}.{format}")
        write_rows(map(Item.row, self.items), path, format, lang, columns=FIELDS)
        return path

    def _saved_correction(self, song: Song) -> str | None:
        try:
            label = parse_label(value_of(song, "label")) if value_of(song, "label_source") == PEOPLE else None
        except InputError as error:
            self.problems.append(f"{song.title or song.id}: {error}")
            return None
        return None if label is None else LABELS[label]


def _identity(song: Song) -> tuple[str | None, ...]:
    return song.id, song.title, song.text.strip()


def _other_columns(song: Song) -> dict[str, Any]:
    """The input's columns, less the lyrics and an earlier download's results."""
    results = {role: find_column(song.extra, role) for role in _RESULTS}
    earlier = results.values() if results["p_worship"] and results["label_source"] else ()
    replaced = {*earlier, *columns_for(tuple(song.extra), "text")}
    return {
        set_aside(name, song.extra) if role_of(name) == "label_source" else name: value
        for name, value in song.extra.items()
        if name not in replaced
    }
