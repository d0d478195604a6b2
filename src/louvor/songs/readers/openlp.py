"""OpenLP's songs.sqlite, which is never written to."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from louvor.errors import InputError
from louvor.songs.readers.formats import EASYWORSHIP
from louvor.songs.readers.limits import LARGEST_LOADED, LARGEST_SHEET, check_size
from louvor.songs.readers.order import as_sung
from louvor.songs.readers.safe_xml import parse
from louvor.songs.readers.source import Source
from louvor.songs.song import Song

_SPLIT = re.compile(r"\n?\[(?:---|--\}\{--)\]")
_FORMATTING = re.compile(r"\{/?[\w-]{1,20}\}")
_AUTHORS = "SELECT song_id, display_name FROM authors_songs JOIN authors ON id = author_id ORDER BY id"


def read(source: Source) -> Iterator[Song]:
    """Every song of the library. One that is damaged is reported, and the others are read."""
    with closing(_connect(source)) as database:
        database.row_factory = sqlite3.Row
        tables = {row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if tables & {"song", "word"}:
            raise InputError(EASYWORSHIP)
        if "songs" not in tables:
            source.reject("it is a database, but not OpenLP's songs.sqlite")
            return
        authors: dict[int, dict[str, None]] = {}
        for song_id, name in database.execute(_AUTHORS) if tables >= {"authors", "authors_songs"} else ():
            authors.setdefault(song_id, {})[name or ""] = None
        for row in map(dict, database.execute("SELECT * FROM songs ORDER BY id")):
            if row.get("temporary"):  # left by a service file, and not shown in the library
                source.reading.skip(f"{source.where} (temporary song {row['title']})")
                continue
            try:
                text = _lyrics(row["lyrics"] or "", row.get("verse_order"))
            except InputError as error:
                source.fail(f"song {row['id']} ({row['title']}): {error}")
            else:
                yield source.song(text, row["title"], ", ".join(authors.get(row["id"], ())), number=row["id"])


def _connect(source: Source) -> sqlite3.Connection:
    if source.path:
        return sqlite3.connect(f"{source.path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.deserialize(source.data(LARGEST_LOADED))
    return database


def _lyrics(stored: str | bytes, order: str | None) -> str:
    check_size(len(stored), LARGEST_SHEET)
    text = stored.decode() if isinstance(stored, bytes) else stored
    if not text.lstrip().startswith("<"):  # the oldest libraries hold plain text
        return text
    sections = (
        (
            verse.get("type", "")[:1] + verse.get("label", ""),
            _FORMATTING.sub("", _SPLIT.sub("", (verse.text or "").replace("{br}", "\n"))),
        )
        for verse in parse(text).iter("verse")
    )
    return as_sung(sections, order)
