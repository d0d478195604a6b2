"""Reading who gave which label to which song, from a judgements database or a table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from louvor.annotation.database import Database, is_database
from louvor.annotation.identity import Known, alike
from louvor.annotation.layout import Row, annotator_columns, count_columns, is_gap, name_of, row_names
from louvor.errors import InputError
from louvor.songs.columns import find_column
from louvor.songs.labels import LABELS
from louvor.songs.readers.tables import read_table
from louvor.songs.text import fold

_MOST_VOTES = 1000  # in a cell of a table of counts


@dataclass
class Ratings:
    """`given[song][annotator]` is a label as it was written. `notes` say what a reader should know."""

    given: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    titles: dict[str, str] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    anonymous: bool = False  # the table only counted the votes
    repeats: int = 0
    notes: list[str] = field(default_factory=list)

    def add(self, song: str, annotator: str, label: str) -> None:
        """Record a label, unless it marks a gap. A person's later label replaces their earlier one."""
        if not is_gap(label):
            self.repeats += annotator in self.given[song]
            self.given[song][annotator] = label


def read_ratings(path: Path, annotators: Sequence[str] = (), consensus: bool = False) -> Ratings:
    """The labels in a database, in rows of `id, annotator, label`, or in a column for each annotator.

    `annotators` keeps only those people. With `consensus`, ids are required, and a table with a label
    column and no annotator column is taken as votes already settled.
    """
    if is_database(path):
        return _only(_from_database(Database(path)), annotators, path)
    rows = [_as_text(row) for row in read_table(path, ("id", "annotator", "label", "title"))]
    if not rows:
        raise InputError(f"{path} has no rows")
    names = list(dict.fromkeys(name for row in rows for name in row))
    column = {role: find_column(names, role) for role in ("id", "annotator", "label", "title", "text")}
    rows = [dict.fromkeys(names, "") | row for row in rows]
    who, label = column["annotator"], column["label"]
    long = bool(label and (who or consensus))
    id_column = column["id"] or (None if consensus else row_names(rows, names, column["title"], long))
    if not id_column and (long or consensus):
        raise InputError(f"{path} has no id column; it has: {', '.join(names)[:200]}")

    ratings = Ratings()
    songs = _songs(ratings, rows, id_column, column["title"], column["text"], path)
    if long and label:
        spellings: dict[str, str] = {}
        for number, (song, row) in enumerate(songs):
            person = " ".join(row[who].split()) if who else f"row {number}"
            if not person and not is_gap(row[label]):
                raise InputError(f"{path}: a label of song {song[:40]!r} has no annotator")
            ratings.add(song, spellings.setdefault(fold(person), person), row[label])
        return _only(ratings, annotators, path)
    if counted := count_columns(names):
        return _from_counts(ratings, songs, counted, path)
    try:
        people = annotator_columns(rows, [name for name in names if name != id_column], annotators)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    for song, row in songs:
        for name in people:
            ratings.add(song, name_of(name), row[name])
    return ratings


def _as_text(row: dict[str, Any]) -> Row:
    def text(value: Any) -> str:
        whole = isinstance(value, float) and value.is_integer()  # as a spreadsheet keeps 12
        return "" if value is None else str(int(value) if whole else value).strip()

    return {name: text(value) for name, value in row.items()}


def _songs(
    ratings: Ratings, rows: list[Row], id_column: str | None, title: str | None, text: str | None, path: Path
) -> list[tuple[str, Row]]:
    """Each row with the id of its song. Titles and lyrics go into `ratings`."""
    songs = [(row[id_column] if id_column else str(number), row) for number, row in enumerate(rows, 1)]
    for number, (song, row) in enumerate(songs, 1):
        if not song:
            raise InputError(f"{path}: data row {number} has nothing under {id_column!r}")
        if title and row[title]:
            ratings.titles[song] = row[title]
        if text and row[text]:
            first = ratings.texts.setdefault(song, row[text])
            if first != row[text] and not alike(first, row[text]):
                raise InputError(f"{path}: two different lyrics have the id {song[:40]!r}")
    if len(songs) > 1 and fold(songs[-1][0]).rstrip(":") in {
        "total",
        "totals",
        "totais",
        "total geral",
        "soma",
    }:
        ratings.notes.append("The last row was taken for a total, and left out.")
        songs.pop()
    return songs


def _from_database(database: Database) -> Ratings:
    judgements, songs = database.judgements(), database.songs()
    known, ratings = Known(songs), Ratings()
    for judgement in judgements:
        if judgement.label is not None:
            song, song_id = songs[judgement.song], known.distinct_id(judgement.song)
            ratings.add(song_id, judgement.annotator, LABELS[judgement.label])
            ratings.texts[song_id] = song.text
            if song.title:
                ratings.titles[song_id] = song.title
    if informed := sum(judgement.informed for judgement in judgements):
        ratings.notes.append(
            f"Answers given after seeing other opinions (in practice or before an undo): {informed:,}."
        )
    return ratings


def _from_counts(ratings: Ratings, songs: list[tuple[str, Row]], columns: list[str], path: Path) -> Ratings:
    ratings.anonymous = True
    for song, row in songs:
        for label in columns:
            count = "0" if is_gap(row[label]) else row[label]
            if not count.isdecimal() or float(count) > _MOST_VOTES:
                raise InputError(
                    f"{path}: {count[:40]!r} under {label!r} is not a count of up to {_MOST_VOTES:,} votes"
                )
            for _ in range(int(count)):
                ratings.add(song, f"vote {len(ratings.given[song]) + 1}", label)
    return ratings


def _only(ratings: Ratings, annotators: Sequence[str], path: Path) -> Ratings:
    if annotators:
        present = {fold(name) for given in ratings.given.values() for name in given}
        if absent := [name for name in annotators if fold(name) not in present]:
            raise InputError(f"{path} has no labels from {absent[0]!r}")
        wanted = set(map(fold, annotators))
        for song, given in ratings.given.items():
            ratings.given[song] = {name: label for name, label in given.items() if fold(name) in wanted}
    return ratings
