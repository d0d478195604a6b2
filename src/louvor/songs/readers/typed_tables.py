"""Tables whose cells have types: workbooks and Parquet."""

import datetime
import math
from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Any

from louvor.songs.readers.header import Row, Table, is_filled, table_from
from louvor.songs.readers.limits import LARGEST_LOADED, check_size
from louvor.songs.readers.source import Source

_BATCH = 256


def workbook_tables(source: Source, roles: Collection[str]) -> Iterator[Table]:
    """A table for each visible sheet."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from louvor.songs.readers.archives import open_office

    check_size(source.size, LARGEST_LOADED)
    if source.suffix != ".xls":
        open_office(source)
    book = CalamineWorkbook.from_filelike(source.rewound())
    merges = source.suffix != ".ods"  # the library can't tell them there
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            source.reading.skip(f"{source.where} (sheet {about.name})")
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=merges)
        table = table_from(_sheet_rows(sheet, merges), roles, source)
        yield Table(table.names, table.rows, about.name)


def _sheet_rows(sheet: Any, merges: bool) -> Iterator[tuple[int, list[Any]]]:
    if sheet.start is None:
        return
    left = sheet.start[1]
    # An artist's name merged down beside their songs belongs to each of them.
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        merged.setdefault(top, []).append((column - left, bottom))
    spans: dict[int, tuple[int, Any]] = {}
    for number, raw in enumerate(sheet.iter_rows()):
        cells = [_cell(int(cell) if isinstance(cell, float) and cell.is_integer() else cell) for cell in raw]
        if any(map(is_filled, cells)):
            for column, (bottom, value) in spans.items():
                if number <= bottom:
                    cells[column] = value
        for column, bottom in merged.get(number, ()):
            if 0 <= column < len(cells):
                spans[column] = bottom, cells[column]
        yield number + 1, cells


def parquet_tables(source: Source, roles: Collection[str]) -> Iterator[Table]:
    """The file's one table, read a few rows at a time."""
    from arro3.io import read_parquet

    reader = read_parquet(source.rewound(), batch_size=_BATCH)
    names = tuple(reader.schema.names)

    def rows() -> Iterator[Row]:
        for batch in reader:
            for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                yield dict(zip(names, map(_cell, cells), strict=True))

    yield Table(names, rows())


def _cell(value: Any) -> Any:
    """`value` as a type that JSON has."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_cell(item) for item in value]
    if isinstance(value, dict):
        return {name: _cell(item) for name, item in value.items()}
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)
