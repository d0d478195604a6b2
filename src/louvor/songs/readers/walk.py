"""Visiting every file under the given paths, so that a broken one stops only itself."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO

from louvor.errors import InputError, first_line
from louvor.songs.printable import file_name
from louvor.songs.readers.encoding import ADVICE
from louvor.songs.readers.formats import format_of, is_clutter
from louvor.songs.readers.limits import LARGEST_FILE, Allowance, check_size
from louvor.songs.readers.source import FileError, Reading, Source
from louvor.songs.text import fold

type Read[T] = Callable[[Source, str], Iterable[T]]
STDIN = "-"


def walk[T](paths: Iterable[str | Path], reading: Reading, read: Read[T]) -> Iterator[T]:
    """Whatever `read(source, format)` gives for each file, in order."""
    given = [os.fspath(path) for path in paths]
    for where, name in zip(given, _names(given), strict=True):
        with _guarded(reading, where):
            if where == STDIN:
                yield from _visit_stream(sys.stdin.buffer, "stdin", reading, read)
            elif (Path(where) / "corpus.json").is_file() and (Path(where) / "all").is_dir():
                yield from _visit_file(Path(where, "all", "train.parquet"), "train.parquet", reading, read)
            elif Path(where).is_dir():
                files = _files(Path(where), name, reading, set())
                yield from _at_least_one(
                    (_visit_file(path, inner, reading, read, named=False) for path, inner in files), reading
                )
            else:
                yield from _visit_file(Path(where), name, reading, read)


def _names(given: list[str]) -> list[str]:
    """Each path's last part, which is the same from any working folder; more parts where two would clash."""
    parts = [Path(os.path.abspath(where)).parts[1:] for where in given]  # noqa: PTH100 (links keep their names)
    names = dict.fromkeys(parts, 1)
    while True:
        counts = Counter(path[-length:] for path, length in names.items())
        clashing = [path for path, length in names.items() if counts[path[-length:]] > 1]
        if not clashing:
            return [file_name("/".join(path[-names[path] :])) for path in parts]
        names |= {path: names[path] + 1 for path in clashing}


def _files(folder: Path, name: str, reading: Reading, visited: set[Path]) -> Iterator[tuple[Path, str]]:
    visited.add(folder.resolve())
    for entry in sorted(os.scandir(folder), key=lambda entry: (fold(entry.name), entry.name)):
        if is_clutter(entry.name):
            continue
        path, inner = folder / entry.name, f"{name}/{file_name(entry.name)}"
        with _guarded(reading, str(path)):
            if entry.is_dir():
                if path.resolve() not in visited:  # a link may lead back up
                    yield from _files(path, inner, reading, visited)
            elif (entry.is_file() or not path.exists()) and not (reading.exclude and reading.exclude(path)):
                yield path, inner
            else:
                reading.skip(str(path))


def _at_least_one[T](visits: Iterable[Iterator[T]], reading: Reading) -> Iterator[T]:
    found, failures = False, reading.failures
    for visit in visits:
        for item in visit:
            found = True
            yield item
    if not found and reading.failures == failures:
        raise InputError("it holds no song files")


def _visit_file[T](path: Path, name: str, reading: Reading, read: Read[T], named: bool = True) -> Iterator[T]:
    with _guarded(reading, str(path)), path.open("rb") as file:
        if not file.seekable():  # a pipe, as in `louvor classify <(command)`
            yield from _visit_stream(file, name, reading, read)
            return
        size = os.fstat(file.fileno()).st_size
        yield from _visit(Source(file, name, str(path), reading, size, Allowance(size), path, named), read)


def _visit_stream[T](stream: IO[bytes], name: str, reading: Reading, read: Read[T]) -> Iterator[T]:
    from louvor.songs.readers.archives import copied

    with copied(stream) as (file, size):
        yield from _visit(Source(file, name, name, reading, size, Allowance(size)), read)


def _visit[T](source: Source, read: Read[T]) -> Iterator[T]:
    kind = format_of(source)
    if kind is None:
        source.reading.skip(source.where)
        return
    check_size(source.size, LARGEST_FILE)
    if kind not in {"zip", "gzip"}:
        yield from read(source, kind)
        return
    from louvor.songs.readers.archives import members

    visits = (_visit_member(source, where, opened, read) for where, opened in members(source, kind))
    yield from _at_least_one(visits, source.reading) if source.named else (i for v in visits for i in v)


def _visit_member[T](
    archive: Source, where: str, opened: AbstractContextManager[Source], read: Read[T]
) -> Iterator[T]:
    with _guarded(archive.reading, where), opened as source:
        yield from _visit(source, read)


@contextmanager
def _guarded(reading: Reading, where: str) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one message that names it."""
    try:
        yield
    except FileError, ModuleNotFoundError, BrokenPipeError, KeyboardInterrupt, SystemExit, GeneratorExit:
        raise
    except InputError as error:
        reading.fail(where, error)
    except UnicodeError:
        reading.fail(where, f"part of it is not in the encoding of the rest; {ADVICE}")
    except RecursionError:
        reading.fail(where, "it is nested too deeply")
    except BaseException as error:  # each parser has errors of its own, and a Rust panic is no Exception
        cause = getattr(error, "strerror", None) or f"it is damaged ({first_line(error)[:160]})"
        reading.fail(where, cause)
