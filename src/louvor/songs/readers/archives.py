"""Unpacking zip and gzip files, within the limits. Nothing is ever written under a member's name."""

import gzip
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import IO

from louvor.errors import InputError
from louvor.songs.printable import file_name
from louvor.songs.readers.formats import is_clutter
from louvor.songs.readers.limits import (
    DEEPEST_ARCHIVE,
    LARGEST_FILE,
    LARGEST_LOADED,
    MB,
    MOST_MEMBERS,
    check_size,
)
from louvor.songs.readers.source import Source
from louvor.songs.text import fold

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


@contextmanager
def copied(
    stream: IO[bytes] | gzip.GzipFile, count: Callable[[int], None] | None = None
) -> Iterator[tuple[IO[bytes], int]]:
    """A seekable copy of `stream`, on disk if it is large, and its size."""
    with SpooledTemporaryFile(4 * MB) as file:
        while chunk := stream.read(MB):
            if count:
                count(len(chunk))
            file.write(chunk)
            check_size(file.tell(), LARGEST_FILE)
        yield file, file.tell()


def members(source: Source, kind: str) -> Iterator[tuple[str, AbstractContextManager[Source]]]:
    """Where each file of an archive is, and the means to open it."""
    if source.depth >= DEEPEST_ARCHIVE:
        raise InputError(f"archives are nested past the limit of {DEEPEST_ARCHIVE} deep")
    if kind == "gzip":
        yield source.where, _gunzipped(source)
        return
    archive = open_zip(source)
    files = [(_name(info), info) for info in archive.infolist() if not info.is_dir()]
    for name, info in sorted(files, key=lambda file: fold(file[0]).split("/")):
        if not any(is_clutter(part) for part in name.split("/") if part not in {".", ".."}):
            yield f"{source.where}/{name}", _unzipped(source, archive, info, name)


def open_zip(source: Source, limit: int = LARGEST_FILE) -> zipfile.ZipFile:
    """Open a zip once its sizes are within the limits. zipfile gives no more than a member declares."""
    archive = zipfile.ZipFile(source.rewound())
    if len(archive.infolist()) > MOST_MEMBERS:
        raise InputError(f"it holds more than the limit of {MOST_MEMBERS:,} files")
    size = sum(info.file_size for info in archive.infolist())
    source.allowance.spend(size)
    check_size(size, limit, "unpacked, it")
    return archive


def open_office(source: Source) -> zipfile.ZipFile:
    """Open a workbook, a document or a presentation, each of which is a zip that is held whole."""
    if source.rewound().read(4) == b"\xd0\xcf\x11\xe0":
        raise InputError("it has a password or is in an older Office format; save a plain copy")
    return open_zip(source, LARGEST_LOADED)


def _name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 and doesn't say so; Brazilian Windows, cp850
        raw = name.encode("cp437", "replace")
        name = raw.decode("utf-8", "replace")
        name = raw.decode("cp850") if "\ufffd" in name else name
    return file_name(name.replace("\\", "/"))


@contextmanager
def _unzipped(source: Source, archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> Iterator[Source]:
    if info.flag_bits & _ENCRYPTED:
        raise InputError("it has a password; unzip it first")
    with archive.open(info) as stream, copied(stream) as (file, size):
        inner = _inside(source, file, size, f"{source.name}/{name}")
        yield replace(inner, where=f"{source.where}/{name}", named=False)


@contextmanager
def _gunzipped(source: Source) -> Iterator[Source]:
    def count(size: int) -> None:
        # Gzip declares no size, so the ratio is watched from the start: a bomb is stopped early.
        source.allowance.spend(size, None if source.depth else source.file.tell())

    with gzip.GzipFile(fileobj=source.rewound(), mode="rb") as stream, copied(stream, count) as (file, size):
        yield _inside(source, file, size, source.name)


def _inside(source: Source, file: IO[bytes], size: int, name: str) -> Source:
    return replace(source, file=file, size=size, name=name, path=None, depth=source.depth + 1)
