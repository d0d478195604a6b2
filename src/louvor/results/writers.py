"""Writing rows as CSV, JSON Lines, xlsx or a readable table, without holding them in memory."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from louvor.errors import UsageError
from louvor.results.grid import as_grid, to_json
from louvor.results.terminal import table_lines
from louvor.songs.cells import guard
from louvor.storage import atomic_file

Rows = Iterable[Mapping[str, Any]]
FORMATS = ("table", "csv", "jsonl", "xlsx")
_BY_SUFFIX = {".txt": "table", ".ndjson": "jsonl"} | {
    f".{name}": name for name in (*FORMATS[1:], "tsv", "json")
}


def format_for(output: Path | None, format: str | None = None) -> str:
    """The format that was asked for, or else the one that `output`'s extension names."""
    if output is None:
        if format == "xlsx":
            raise UsageError("xlsx needs a file: add -o FILE.xlsx")
        return format or "table"
    named = _BY_SUFFIX.get(output.suffix.lower())
    if format and named and format != named and "xlsx" in {format, named}:  # Excel would refuse the file
        raise UsageError(f"--format {format} does not fit the name {output.name}")
    if not (chosen := format or named):
        raise UsageError(f"can't tell a format from the name {output}; end it in .csv, .xlsx or .jsonl")
    return chosen


def write_rows(
    rows: Rows, output: Path | None, format: str | None = None, lang: str = "en", columns: Iterable[str] = ()
) -> None:
    """Write `rows` to standard output, or to a file that is replaced only once it is whole.

    Later rows may bring new columns; `columns` come first, and head even an empty table. Only the
    readable table and xlsx follow `lang`. A CSV file is made for a Brazilian Excel (byte-order mark,
    semicolons, decimal commas), and CSV on standard output for programs.
    """
    format = format_for(output, format)
    if format == "xlsx" and output:
        from louvor.results.workbook import write_workbook

        with atomic_file(output) as draft, draft.open("wb") as file, as_grid(rows, columns, lang) as grid:
            write_workbook(grid, file, lang)
        return
    with _opened(output) as stream:
        if format == "table":
            stream.writelines(f"{line}\n" for line in table_lines(rows, lang))
        elif format == "jsonl":
            stream.writelines(f"{to_json(row)}\n" for row in rows)
        elif format == "json":
            stream.write("[")
            stream.writelines(f"{',' if at else ''}\n{to_json(row)}" for at, row in enumerate(rows))
            stream.write("\n]\n")
        else:
            _write_csv(rows, columns, stream, "\t" if format == "tsv" else ";" if output else ",")


@contextmanager
def _opened(output: Path | None) -> Iterator[IO[str]]:
    if output is None:
        yield sys.stdout
        return
    with atomic_file(output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        yield stream


def _write_csv(rows: Rows, columns: Iterable[str], stream: IO[str], separator: str) -> None:
    for_excel = separator != ","

    def cell(value: Any) -> str:
        if isinstance(value, str):
            return guard(value)
        text = "" if value is None else json.dumps(value)
        return text.replace(".", ",") if for_excel else text

    with as_grid(rows, columns, "en") as grid:
        stream.write("\ufeff" if for_excel else "")
        # csv quotes a cell that holds "\r" only if its own lines end in "\r\n", so programs get theirs here.
        lines = stream if for_excel else SimpleNamespace(write=lambda line: stream.write(f"{line[:-2]}\n"))
        writer = csv.writer(lines, delimiter=separator)
        writer.writerow(map(guard, grid.names))
        writer.writerows(map(cell, cells) for cells in grid.rows)
