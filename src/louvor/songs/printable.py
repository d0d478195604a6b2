"""Making the names in users' files safe to show."""

import re
import unicodedata

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """`text` on one line, with nothing that a terminal would obey or UTF-8 can't hold."""
    return _UNPRINTABLE.sub("", file_name(" ".join(text.split())))


def file_name(name: str) -> str:
    """A name as it is on any system: macOS splits accents off, and Linux allows bytes that aren't text."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "backslashreplace").decode())
