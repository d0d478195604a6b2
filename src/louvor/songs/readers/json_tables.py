"""JSON and JSON Lines."""

import json
import math
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from louvor.errors import InputError
from louvor.songs.columns import role_of
from louvor.songs.readers.header import LOOK_AHEAD, Row, Table
from louvor.songs.readers.limits import LARGEST_LOADED
from louvor.songs.readers.source import Source

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# Not strict: people type real line breaks inside the quotes. JSON has no NaN, so neither do our rows.
_DECODER = json.JSONDecoder(
    strict=False,
    parse_constant=lambda _: None,
    parse_float=lambda text: number if math.isfinite(number := float(text)) else None,
)


def json_tables(source: Source, roles: Collection[str]) -> Iterator[Table]:
    """The one table of a JSON file, or of JSON Lines saved under that name."""
    if _has_lines(source):
        yield from jsonl_tables(source, roles)
        return
    try:
        value = _parse(source.text(LARGEST_LOADED))
    except json.JSONDecodeError as error:
        raise InputError(f"it is not valid JSON: {error.msg} at line {error.lineno}") from error
    yield _table(_objects(enumerate(_records(value), 1), "item", source))


def jsonl_tables(source: Source, roles: Collection[str]) -> Iterator[Table]:
    """The one table of a JSON Lines file. A broken line is reported, and the others are read."""

    def values() -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(source.lines(), 1):
            try:
                if not line.isspace():
                    yield number, _parse(line)
            except (ValueError, RecursionError) as error:
                source.fail(
                    f"line {number} is not valid JSON: {getattr(error, 'msg', 'too deep or too long')}"
                )

    yield _table(_objects(values(), "line", source))


def _has_lines(source: Source) -> bool:
    try:
        lines = [line.strip() for line in islice(filter(str.strip, source.lines()), 2)]
    except InputError:  # one very long line, which is plain JSON
        return False
    return len(lines) == 2 and lines[0][0] + lines[0][-1] + lines[1][0] == "{}{"


def _parse(text: str) -> Any:
    value = _DECODER.decode(text)
    if _SURROGATE.search(text):  # half an emoji can't be written out again
        return json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
    return value


def _records(value: Any) -> list[Any]:
    """The rows of a list, of a list under some key, of songs by id, of columns, or of a single song."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    inner = list(value.values())
    even = len(inner) > 1 and all(isinstance(item, list) and len(item) == len(inner[0]) for item in inner)
    if even and not any(map(_is_rows, inner)):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*inner, strict=True)]
    has_text = any(role_of(name) == "text" and not _is_rows(item) for name, item in value.items())
    if inner and all(isinstance(item, dict) for item in inner):
        if (
            has_text
            and all(item.keys() == inner[0].keys() for item in inner)
            and "paragraphs" not in inner[0]
        ):
            return [{name: column[key] for name, column in value.items()} for key in inner[0]]  # from pandas
        if not has_text and len(inner) == 1 and any(map(_is_rows, inner[0].values())):
            return _records(inner[0])
        if not has_text:
            return [{"id": key} | item for key, item in value.items()]
    lists = [item for item in inner if _is_rows(item)]
    if has_text or "slides" in value or not lists:
        return [value]
    with_text = [rows for rows in lists if "text" in map(role_of, rows[0])]
    return list(chain(*with_text)) or max(lists, key=len)


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _objects(values: Iterable[tuple[int, Any]], unit: str, source: Source) -> Iterator[Row]:
    for number, value in values:
        if isinstance(value, dict):
            yield value
        else:
            source.fail(f'{unit} {number} is not an object such as {{"title": ..., "lyrics": ...}}')


def _table(rows: Iterator[Row]) -> Table:
    first = list(islice(rows, LOOK_AHEAD))
    return Table(tuple(dict.fromkeys(chain(*first))), chain(first, rows))
