"""Reading songs from the files that people have. Each format's module is imported when it turns up."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from pathlib import Path

from louvor.errors import InputError
from louvor.songs.readers import delimited, plain, table_songs
from louvor.songs.readers.formats import SUFFIXES
from louvor.songs.readers.source import Reading, Source
from louvor.songs.readers.tables import TABLE_READERS
from louvor.songs.readers.walk import walk
from louvor.songs.song import Song

__all__ = ["SUFFIXES", "read_songs"]

_MODULES = {"xml": "xml_songs"}


def read_songs(
    paths: str | Path | Iterable[str | Path],
    *,
    columns: Mapping[str, str] | None = None,
    need_text: bool = True,
    on_error: Callable[[InputError], object] | None = None,
    on_skip: Callable[[str], object] | None = None,
    exclude: Callable[[Path], bool] | None = None,
) -> Iterator[Song]:
    """The songs in files, folders, archives, a built corpus or standard input (`-`), one at a time.

    `columns` maps a role such as "text" to the name of its column. Without `need_text`, a table
    may lack lyrics. `on_error` is given each file or row that can't be read, and reading goes on;
    without it the first error is raised. `on_skip` is given the name of each file or sheet that
    holds no songs, and of each file in a folder for which `exclude` is true.
    """
    reading = Reading(dict(columns or {}), need_text, on_error, on_skip, exclude)
    return walk([paths] if isinstance(paths, str | Path) else paths, reading, _read)


def _read(source: Source, kind: str) -> Iterable[Song]:
    if kind == "text" and delimited.starts_with_header(source):
        kind = "delimited"
    if kind in TABLE_READERS:
        return table_songs.read(source, kind)
    if kind == "text":
        return plain.read(source, source.text())
    return import_module(f"{__name__}.{_MODULES.get(kind, kind)}").read(source)
