"""Rows as a table for people to read. The first rows set the widths, so the rest can stream."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from louvor.results.explanations import in_full, is_explanation
from louvor.results.rows import EXPLANATION, FIELDS
from louvor.results.wording import column_name, label_name, number, pick, value_name
from louvor.songs.printable import printable

_MEASURED_ROWS = 200
_WIDEST, _NARROWEST = 44, 12
_GAP = "  "
_RESULT_WIDTHS = {"label": 12, "theme": 13}  # room for values that the first rows may lack


def table_lines(rows: Iterable[Mapping[str, Any]], lang: str) -> Iterator[str]:
    """The lines of the table. Songs' results are cut down to what fits a screen."""
    rest = iter(rows)
    first = list(islice(rest, _MEASURED_ROWS))
    if not first:
        return
    names = list(dict.fromkeys(chain(*first)))
    are_songs = tuple(first[0])[: len(FIELDS)] == FIELDS
    if are_songs:
        known = [name for name in ("author", "year") if any(row[name] for row in first)]
        names = ["title", *known, "label", "p_worship", "theme", "note"]
    shown = _song_cells if are_songs else _cells
    headings = [printable(column_name(name, lang)) for name in names]
    columns = zip(headings, *(shown(row, names, lang) for row in first), strict=True)
    widths = [min(max(map(len, column)), _WIDEST) for column in columns]
    if len(first) == _MEASURED_ROWS:
        widths = [max(width, _RESULT_WIDTHS.get(name, 0)) for name, width in zip(names, widths, strict=True)]
    _fit_screen(widths, names)
    yield _line(headings, widths)
    yield _line(["-" * width for width in widths], widths)
    for row in chain(first, rest):
        yield _line(shown(row, names, lang), widths)
        if is_explanation(row.get(EXPLANATION)):
            yield from (f"    {line}".rstrip() for line in in_full(row[EXPLANATION], lang))
            yield ""


def _fit_screen(widths: list[int], names: list[str]) -> None:
    over = sum(widths) + len(_GAP) * (len(widths) - 1) - shutil.get_terminal_size().columns
    free = [at for at, name in enumerate(names) if name in {"id", "title", "author"}]
    for _ in range(over if free and sys.stdout.isatty() else 0):
        widest = max(free, key=widths.__getitem__)
        widths[widest] -= widths[widest] > _NARROWEST


def _song_cells(row: Mapping[str, Any], names: list[str], lang: str) -> list[str]:
    note = row["note"] or (pick(lang, "unsure", "incerta") if row["unsure"] else None)
    return _cells({**row, "title": row["title"] or row["id"], "note": note}, names, lang)


def _cells(row: Mapping[str, Any], names: list[str], lang: str) -> list[str]:
    return [_cell(name, row.get(name), lang) for name in names]


def _cell(name: str, value: Any, lang: str) -> str:
    if isinstance(value, bool):
        return pick(lang, "yes", "sim") if value else pick(lang, "no", "não")
    if isinstance(value, float):
        return number(value, lang, ".2f")
    if value is None:
        return ""
    text = str(value)[:200]
    return printable(label_name(text, lang) if name == "label" else str(value_name(name, text, lang)))


def _line(cells: list[str], widths: list[int]) -> str:
    """Cells padded or cut to their widths. The last is left whole, since nothing follows it."""
    fitted = [
        cell.ljust(width) if len(cell) <= width else cell[: width - 1] + "…"
        for cell, width in zip(cells[:-1], widths, strict=False)
    ]
    return _GAP.join([*fitted, cells[-1]]).rstrip()
