"""Making a table out of rows of cells: finding the header, which may lie under a title."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from louvor.errors import InputError
from louvor.songs.columns import role_of
from louvor.songs.printable import printable
from louvor.songs.readers.limits import MOST_COLUMNS
from louvor.songs.readers.source import Source
from louvor.songs.text import plain

LOOK_AHEAD = 30  # rows within which the header must lie
Row = dict[str, Any]
Cells = Sequence[Any]


@dataclass
class Table:
    """The names of a table's columns, and its rows, in which an empty cell is None."""

    names: tuple[str, ...]
    rows: Iterable[Row]
    sheet: str | None = None


def is_filled(cell: object) -> bool:
    """Whether a cell holds anything but spaces."""
    return cell is not None and not (isinstance(cell, str) and (not cell or cell.isspace()))


def header_score(cells: Cells, roles: Collection[str], source: Source) -> tuple[int, bool]:
    """How much a row looks like the header: the roles that it names, and whether it has several cells."""
    filled = [str(cell)[:200] for cell in cells if is_filled(cell)][:MOST_COLUMNS]
    chosen = {plain(name): role for role, name in source.reading.columns.items()}
    found = {chosen.get(plain(cell)) or role_of(cell) for cell in filled}
    return len(found & set(roles)), len(filled) > 1


def table_from(
    numbered: Iterable[tuple[int, Cells]], roles: Collection[str], source: Source, ragged: bool = True
) -> Table:
    """The table in rows of cells, each with its line. Unless `ragged`, cells past the header are an error."""
    rows = ((line, cells) for line, cells in numbered if any(map(is_filled, cells)))
    first = list(islice(rows, LOOK_AHEAD))
    if not first:
        return Table((), ())
    at = max(range(len(first)), key=lambda index: header_score(first[index][1], roles, source))
    header = first[at][1]
    if len(header) > MOST_COLUMNS and any(map(is_filled, header[MOST_COLUMNS:])):
        raise InputError(f"it has more than the limit of {MOST_COLUMNS:,} columns")
    names = _names(header)
    named = tuple(name for name, cell in zip(names, header, strict=True) if is_filled(cell))
    unnamed = [name for name, cell in zip(names, header, strict=True) if not is_filled(cell)]

    def records() -> Iterator[Row]:
        for line, cells in chain(first[at + 1 :], rows):
            if cells == header:  # tables pasted one under another
                continue
            if not ragged and any(map(is_filled, cells[len(names) :])):
                source.fail(
                    f"line {line} has {len(cells)} cells under {len(names)} column names; "
                    "put quotes around text that holds the separator"
                )
                continue
            row = dict.fromkeys(names)
            row.update((name, cell) for name, cell in zip(names, cells, strict=False) if cell != "")
            for name in unnamed:
                if not is_filled(row[name]):
                    del row[name]
            yield row

    return Table(named, records())


def _names(header: Cells) -> list[str]:
    """A distinct name for each column. A repeated name gains asterisks, and so keeps its role."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = printable(str(cell)) if is_filled(cell) else f"column_{number}"
        while name in names:
            name += "*"
        names[name] = None
    return list(names)
