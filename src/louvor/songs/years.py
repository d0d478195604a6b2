"""Reading a year from a cell, without guessing."""

import re

from louvor.songs.text import fold

_YEAR = r"(1\d{3}|20\d\d)"
_DAY = r"(?:[0-2]?\d|3[01])(?:[ºo°]|st|nd|rd|th)?"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_NAME = r"(?:jan|fe[vb]|mar|a[bp]r|ma[iy]|ju[nl]|ago|aug|se[tp]|out|oct|nov|de[zc])[a-z]{0,6}"
_GAP = r"(?:[-/., ]{1,3}|\.? de )"
_TIME = r"(?:,?[t ]\d\d?:\d\d[-+:.\d zapmutc]{0,24})?"
_SPELLINGS = re.compile(
    "|".join(
        [
            rf"{_YEAR}(?:[.,]0+)?",
            r"(1[., ]\d{3}|2[., ]0\d\d)(?:[.,]0+)?",  # a cell formatted with a thousands separator
            rf"{_YEAR}{_GAP}(?:{_MONTH}|{_NAME})(?:{_GAP}{_DAY})?{_TIME}",
            rf"{_YEAR}(?:-00-00|[01]\d[0-3]\d)",
            rf"(?:[a-z-]{{3,13}}\.?, )?(?:(?:{_DAY}|{_NAME}){_GAP}){{1,2}}{_YEAR}{_TIME}",
        ]
    )
)


def parse_year(value: object) -> int | None:
    """The year of `1998`, `1998.0`, `12/03/1998` or `1998-03`; None for `98`, `anos 90` or `1998-2001`."""
    found = _SPELLINGS.fullmatch(" ".join(fold(str(value)[:80]).split()))
    return int(re.sub(r"\D", "", found[found.lastindex or 0])) if found else None
