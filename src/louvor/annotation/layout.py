"""Working out which columns of a table name the songs, and which hold people's labels."""

import re
from collections import Counter
from collections.abc import Sequence

from louvor.annotation.scale import comparable
from louvor.errors import InputError
from louvor.songs.columns import find_column
from louvor.songs.labels import LABELS, PORTUGUESE
from louvor.songs.text import fold, plain

Row = dict[str, str]

LABEL_OF = "label:"  # opens the name of one person's column in an export
_GAP = re.compile(
    r"[-–—?.]?|n/?a|nan|null|<na>|#n/[ad]|#[\w/]+[!?]", re.I
)  # the last: a spreadsheet's errors
_ABOUT_THE_SONG = (
    "title",
    "author",
    "year",
    "text",
    "theme",
    "share",
    "source",
    "label_source",
    "year_source",
)
_REMARK = re.compile(r"\b(?:comments?|notes?|remarks?|comentarios?|obs|observac(?:ao|oes))\b")
_ITEM_NAMES = {"item", "song", "unit", "subject", "musica", "hino", "n", "no", "numero"}
_USE_OPTION = "name the annotators' columns with --annotators"


def is_gap(cell: str) -> bool:
    """Whether a cell says that no label was given."""
    return bool(_GAP.fullmatch(cell))


def name_of(column: str) -> str:
    """The annotator whose labels a column holds."""
    return column.removeprefix(LABEL_OF)


def row_names(rows: list[Row], names: list[str], title: str | None, long: bool) -> str | None:
    """The column that tells the songs apart in a table with no id column, if there is one."""
    if named := next((name for name in names if plain(name) in _ITEM_NAMES), None):
        return named
    if long:
        return title
    first = {comparable(row[names[0]]) for row in rows}
    elsewhere = {comparable(row[name]) for row in rows for name in names[1:]}
    is_list = len(names) > 2 and len(first) == len(rows) and len(first & elsewhere) <= len(first) / 2
    return names[0] if is_list else None


def count_columns(names: list[str]) -> list[str]:
    """The columns named after the two labels, where a table counts votes as Veiga's do."""
    spellings = {plain(name) for label in LABELS for name in (label, PORTUGUESE[label])}
    found = [name for name in names if plain(name) in spellings]
    return found if len(found) == len(LABELS) else []


def annotator_columns(rows: list[Row], names: list[str], asked: Sequence[str] = ()) -> list[str]:
    """The columns that each hold one person's labels: those `asked` for, or else those that look it."""
    if asked:
        columns = {fold(name_of(name)): name for name in names}
        if absent := [name for name in asked if fold(name) not in columns]:
            raise InputError(f"no column is named {absent[0]!r}; there are: {', '.join(names)[:200]}")
        return list(dict.fromkeys(columns[fold(name)] for name in asked))
    if exported := [name for name in names if name.startswith(LABEL_OF)]:
        return exported
    labels = {
        name: found
        for name in names
        if not any(find_column([name], role) for role in _ABOUT_THE_SONG)
        and not _REMARK.search(plain(name))
        and (found := {comparable(row[name]) for row in rows if not is_gap(row[name])})
    }
    if len(labels) < 2:
        raise InputError(
            "expected the columns id, annotator and label, or a column for each of two or more people"
        )
    if len(labels) > 2 and (settled := find_column(list(labels), "label")):
        raise InputError(
            f"the column {settled!r} may be one person's labels or the final ones; {_USE_OPTION}"
        )
    users = Counter(label for found in labels.values() for label in found)
    for name, found in labels.items():
        own = sum(users[label] == 1 for label in found)
        # Two people who each always give one label may really have none in common.
        apart = own == len(found) and len(users) > 2
        numbering = len(found) == len(rows) > 4 and own > len(found) / 2
        if apart or numbering:
            raise InputError(
                f"the column {name!r} does not hold the labels that the others do; if it names the people,"
                f" head it 'annotator', or else {_USE_OPTION}"
            )
    return list(labels)
