"""The SQLite file of judgements. An answer is on disk before it is confirmed, and is never deleted."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from louvor.errors import InputError, first_line
from louvor.songs.song import Song

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"louv")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS songs (
    key TEXT PRIMARY KEY,  -- the fingerprint of the words
    id TEXT NOT NULL,
    text TEXT NOT NULL,
    title TEXT,
    author TEXT,
    year INTEGER
);
CREATE TABLE IF NOT EXISTS judgements (
    number INTEGER PRIMARY KEY,
    song TEXT NOT NULL REFERENCES songs,
    annotator TEXT NOT NULL,
    label INTEGER CHECK (label IN (0, 1)),  -- null: the person could not judge it
    comment TEXT NOT NULL,
    practice INTEGER NOT NULL,
    informed INTEGER NOT NULL,  -- the person had already been shown other opinions of this song
    time TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS by_song ON judgements (song, annotator);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_SECONDS_TO_WAIT = 30  # for another process that is writing


@dataclass(frozen=True, slots=True)
class Judgement:
    """One person's answer about the song whose key is `song`."""

    song: str
    annotator: str
    label: int | None
    comment: str = ""
    practice: bool = False
    informed: bool = False
    time: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(72)


def is_database(path: Path) -> bool:
    """Whether `path` is a SQLite file, ours or not."""
    return path.is_file() and _header(path).startswith(b"SQLite format 3\0")


class Database:
    """A judgements file. Threads and processes may share it. With `create`, a missing one is made."""

    def __init__(self, path: str | Path, create: bool = False) -> None:
        self.path = Path(path)
        if create and not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch()
        # Judged by its bytes, since SQLite may write to a file merely by opening it.
        header = _header(self.path)
        if header or not create:
            if not is_database(self.path) or int.from_bytes(header[68:72]) != APPLICATION_ID:
                raise InputError(f"{path} is not a louvor judgements database")
            if int.from_bytes(header[60:64]) > SCHEMA_VERSION:
                raise InputError(f"a newer louvor wrote {path}; upgrade to open it")
        if create:
            with self._transaction() as connection:
                connection.executescript(_SCHEMA)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        # The default journal keeps everything in one file, which can be copied or mailed.
        address = f"{self.path.resolve().as_uri()}?mode=rw"
        try:
            with (
                closing(sqlite3.connect(address, timeout=_SECONDS_TO_WAIT, uri=True)) as connection,
                connection,
            ):
                connection.execute("PRAGMA synchronous = EXTRA")
                yield connection
        except sqlite3.Error as error:
            raise InputError(f"can't use {self.path}: {first_line(error)}") from error

    def add(self, judgement: Judgement, song: Song) -> None:
        """Store an answer with the words that were judged. It replaces the person's earlier one."""
        with self._transaction() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO songs VALUES (?, ?, ?, ?, ?, ?)",
                (judgement.song, song.id, song.text, song.title, song.author, song.year),
            )
            _withdraw(connection, judgement)
            connection.execute(
                "INSERT INTO judgements VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0)", astuple(judgement)
            )

    def undo(self, judgement: Judgement) -> None:
        """Mark an answer as undone."""
        with self._transaction() as connection:
            _withdraw(connection, judgement)

    def judgements(self, practice: bool = False) -> list[Judgement]:
        """The answers that stand, oldest first: the real ones, or else those of the practice round."""
        with self._transaction() as connection:
            rows = connection.execute(
                "SELECT song, annotator, label, comment, informed, time FROM judgements"
                " WHERE practice = ? AND NOT undone ORDER BY number",
                (practice,),
            ).fetchall()
        return [
            Judgement(song, annotator, label, comment, practice=practice, informed=bool(informed), time=time)
            for song, annotator, label, comment, informed, time in rows
        ]

    def annotators(self) -> list[str]:
        """Everyone who has ever answered."""
        with self._transaction() as connection:
            return [name for (name,) in connection.execute("SELECT DISTINCT annotator FROM judgements")]

    def has_seen_opinions(self, annotator: str, song: str) -> bool:
        """Whether the person has ever labelled the song, in practice or in an answer since undone."""
        query = "SELECT 1 FROM judgements WHERE song = ? AND annotator = ? AND label IS NOT NULL"
        with self._transaction() as connection:
            return connection.execute(query, (song, annotator)).fetchone() is not None

    def songs(self) -> dict[str, Song]:
        """The songs that were answered outside practice, by key, under the ids that they came with."""
        with self._transaction() as connection:
            rows = connection.execute(
                "SELECT * FROM songs WHERE key IN (SELECT song FROM judgements WHERE NOT practice)"
                " ORDER BY rowid"
            ).fetchall()
        return {key: Song(*fields) for key, *fields in rows}


def _withdraw(connection: sqlite3.Connection, judgement: Judgement) -> None:
    connection.execute(
        "UPDATE judgements SET undone = 1 WHERE song = ? AND annotator = ? AND practice = ?",
        (judgement.song, judgement.annotator, judgement.practice),
    )
