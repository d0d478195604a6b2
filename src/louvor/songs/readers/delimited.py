"""CSV and TSV."""

import csv
import re
from collections.abc import Collection, Iterator
from itertools import islice

from louvor.errors import InputError
from louvor.songs.cells import unguard
from louvor.songs.columns import ROLES, role_of
from louvor.songs.readers.header import LOOK_AHEAD, Row, Table, header_score, is_filled, table_from
from louvor.songs.readers.limits import LARGEST_SHEET, MB
from louvor.songs.readers.source import Source

_SEPARATORS = ",;\t|"
_SAMPLE_LINES = 400
_FLAGS = {"true": True, "verdadeiro": True, "false": False, "falso": False}
_DECIMAL = re.compile(r"\d+[.,]\d+(?:[eE]-\d+)?")


def tables(source: Source, roles: Collection[str]) -> Iterator[Table]:
    """The file's one table."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_SHEET))
    sample = [line[:10_000] for line in islice(source.lines(), _SAMPLE_LINES)]
    separator = max(_SEPARATORS, key=lambda separator: _fit(sample, separator, roles, source))
    # A table typed by hand may have a space after each separator, before the quote that opens a cell.
    spaced = any(re.search(rf'{re.escape(separator)} +"(?!")', line) for line in sample)
    table = table_from(_cells(source, separator, spaced), roles, source, ragged=False)
    typed = [name for name in table.names if role_of(name) in {"share", "p_worship", "unsure"}]
    yield Table(table.names, (_with_types(row, typed) for row in table.rows))


def starts_with_header(source: Source) -> bool:
    """Whether a file that isn't named as a table is one, as Excel's "Unicode text" and a pipe may be."""
    start = source.rewound().read(1024).replace(b"\0", b"").decode("utf-8", "ignore")
    lines = re.split(r"[\r\n]+", start.strip("\ufeff\r\n"))[:5]
    for number, line in enumerate(lines):
        cells = re.split(f"[{_SEPARATORS}]", line)
        if len(cells) == 1:  # a lone "Letra" heads a song unless quoted cells follow
            if number == 0 and lines[1:] and lines[1][:1] == '"' and role_of(line) == "text":
                return True
        elif _may_be_header(line, source):
            named = header_score(cells, ROLES, source)[0]
            verse = ", " in line  # "Letra, canto e vida"
            if named > 1 or (number == 0 and not verse and header_score(cells, ["text"], source)[0]):
                return True
    return False


def _may_be_header(line: str, source: Source) -> bool:
    """A quick test, since every text file comes this way: in verse, a space follows each comma."""
    return bool(re.search(r"[,;]\S|[\t|]|(?i:letra|lyric|text)", line) or source.reading.columns)


def _fit(sample: list[str], separator: str, roles: Collection[str], source: Source) -> tuple[object, ...]:
    """How well `separator` fits. csv.Sniffer is no use here: lyrics are full of commas and line breaks."""
    parsed = csv.reader(sample, delimiter=separator, skipinitialspace=True)
    rows = list(islice((cells for cells in parsed if any(map(is_filled, cells))), LOOK_AHEAD))
    if not rows:
        return ()
    header = max(rows, key=lambda cells: header_score(cells, roles, source))
    even = sum(len(cells) == len(header) for cells in rows)
    return *header_score(header, roles, source), even, len(header)


def _cells(source: Source, separator: str, spaced: bool) -> Iterator[tuple[int, list[str]]]:
    # Strict, because a quote left open would otherwise swallow the rows after it without a word.
    reader = csv.reader(source.lines(), delimiter=separator, skipinitialspace=spaced, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [unguard(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        large = f"a cell larger than the limit of {LARGEST_SHEET // MB} MB"
        cause = large if "field limit" in str(error) else "a quote that is not closed where its cell ends"
        if line == 1:
            raise InputError(f"line 1 has {cause}") from error
        source.fail(f"line {line} has {cause}; the file was not read from there on")


def _with_types(row: Row, names: list[str]) -> Row:
    """Give our own numbers and flags their types again, whichever decimal mark they were written with."""
    for name in names:
        if text := row[name]:
            row[name] = (
                float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else _FLAGS.get(text.lower(), text)
            )
    return row
