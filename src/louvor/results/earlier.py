"""Keeping results and songs apart where they share a folder."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from louvor.errors import InputError, UsageError
from louvor.songs.columns import ROLES, find_column
from louvor.songs.readers.tables import read_table
from louvor.storage import refuse_overwrite

_TABLES = {".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".json"}


def is_result(path: Path) -> bool:
    """Whether `path` is a table that `louvor classify` wrote."""
    if path.suffix.lower() not in _TABLES:
        return False
    try:
        names = tuple(next(read_table(path, ROLES), ()))
    except InputError:
        return False
    return all(find_column(names, role) for role in ("p_worship", "unsure", "label"))


def not_songs(output: Path | None) -> Callable[[Path], bool]:
    """A test for the files of an input folder that are results: earlier ones, and this run's own."""
    # The shell makes the file of `> FILE` before we start. The file of `-o` appears only at the end.
    try:
        target = output.stat() if output else os.fstat(sys.stdout.fileno())
    except OSError:
        return is_result
    return lambda path: os.path.samestat(path.stat(), target) or is_result(path)


def check_output(output: Path, inputs: Iterable[str | Path]) -> None:
    """Raise if `output` is an input, or a file in an input folder other than an earlier result."""
    paths = [Path(path) for path in inputs]
    refuse_overwrite(output, paths)
    if not output.is_file() or not output.stat().st_size:
        return
    places = output.resolve(), output.parent.resolve()  # the file may be a link that leads elsewhere
    for folder in paths:
        if any(place.is_relative_to(folder.resolve()) for place in places) and not is_result(output):
            raise UsageError(
                f"writing {output} would replace a file of the input {folder}; choose another output"
            )
