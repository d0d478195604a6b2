"""Comparing Portuguese text whatever its case, accents and punctuation."""

import re
import unicodedata
import zlib

_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_RUN = 4


def fold(text: str) -> str:
    """`text` in lower case, without accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))


def words(text: str) -> list[str]:
    """The folded words and numbers of `text`."""
    return _WORD.findall(fold(text))


def plain(text: str) -> str:
    """A form of `text` that is the same however it was typed."""
    return " ".join(words(text))


def word_runs(text: str) -> set[int]:
    """A checksum of each run of four words in `text`. Versions of one song share most of them."""
    found = plain(text).encode().split(b" ")
    runs = zip(*(found[start:] for start in range(min(_RUN, len(found)))), strict=False)
    return set(map(zlib.crc32, map(b" ".join, runs)))
