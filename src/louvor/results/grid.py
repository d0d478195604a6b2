"""Rows as a grid of cells. Its header is known only after the last row, so the rows wait on disk."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import Any

from louvor.results.explanations import compact, is_explanation


@dataclass
class Grid:
    """The names of the columns, the number of rows, and the rows, each as wide as the header."""

    names: list[str]
    height: int
    rows: Iterator[list[Any]]


def to_json(value: Any) -> str:
    """`value` as JSON on one line, even for a program that also splits lines at Unicode's other breaks."""
    text = json.dumps(value, ensure_ascii=False, default=_plain_value)
    return text.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


@contextmanager
def as_grid(rows: Iterable[Mapping[str, Any]], first: Iterable[str], lang: str) -> Iterator[Grid]:
    """Read all of `rows`, and give them back as cells that are text, numbers, booleans or None."""
    names = dict.fromkeys(first)
    height = 0
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for row in rows:
            height += 1
            names.update(dict.fromkeys(row))
            waiting.write(
                json.dumps([_cell(row.get(name), lang) for name in names], default=_plain_value) + "\n"
            )
        waiting.seek(0)
        yield Grid(
            list(names),
            height,
            (cells + [None] * (len(names) - len(cells)) for cells in map(json.loads, waiting)),
        )


def _cell(value: Any, lang: str) -> Any:
    if isinstance(value, dict | list | tuple):
        return compact(value, lang) if isinstance(value, dict) and is_explanation(value) else to_json(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _plain_value(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else str(value)  # a NumPy number, or a date
