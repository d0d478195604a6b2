"""Writing a grid as an Excel workbook."""

from typing import IO, Any

from xlsxwriter import Workbook

from louvor.errors import UsageError
from louvor.results.grid import Grid
from louvor.results.rows import kept_names
from louvor.results.wording import COLUMNS, column_name, pick, value_name

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_575, 16_384, 32_767  # Excel's own limits
_EXACT = 10**15  # Excel rounds longer numbers
_WIDTHS = {"id": 24, "title": 36, "author": 24, "year": 8, "note": 30, "explanation": 70}
_ROW_HEIGHT = 15.5  # not the default, or a cell of lyrics would make its row as tall as the song


def write_workbook(grid: Grid, file: IO[bytes], lang: str) -> None:
    """Write one sheet, with a frozen header and filters. Text is never taken for a formula or a link."""
    if grid.height > _MOST_ROWS or len(grid.names) > _MOST_COLUMNS:
        raise UsageError(
            f"Excel holds {_MOST_ROWS:,} rows of {_MOST_COLUMNS:,} columns; write .csv or .jsonl"
        )
    book = Workbook(file, {"constant_memory": True, "use_zip64": True})
    sheet = book.add_worksheet(pick(lang, "Songs", "Músicas"))
    bold = book.add_format({"bold": True})
    for column, (name, heading) in enumerate(zip(grid.names, _headings(grid.names, lang), strict=True)):
        sheet.set_column(column, column, _WIDTHS.get(name, 17))
        _write_text(sheet, 0, column, heading, bold)
    sheet.set_default_row(_ROW_HEIGHT)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, grid.height, max(len(grid.names) - 1, 0))
    for row, cells in enumerate(grid.rows, 1):
        for column, (name, value) in enumerate(zip(grid.names, cells, strict=True)):
            if isinstance(value, str) or (isinstance(value, int) and abs(value) >= _EXACT):
                _write_text(sheet, row, column, str(value_name(name, value, lang)))
            elif value is not None:
                sheet.write(row, column, value)
    book.close()


def _headings(names: list[str], lang: str) -> list[str]:
    """Our columns in `lang`, and the others under names that can't be taken for them."""
    ours = {name: column_name(name, lang) for name in names if name in COLUMNS}
    kept = kept_names(tuple(names), tuple(ours.values()))
    return [ours.get(name, other) for name, other in zip(names, kept, strict=True)]


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    if len(text) > _LONGEST_CELL:
        text = text[: _LONGEST_CELL - 4] + " […]"
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this in as its own markup
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(row, column, text, style)
