"""Reducing a lyric sheet to its words. The corpus, training and inference all clean with this."""

import re
import unicodedata
from functools import lru_cache

from louvor.songs.chords import ALSO_WORDS, drop_stray_chords, only_chords
from louvor.songs.marks import NEUTRAL, OPENERS, is_credit, is_direction
from louvor.songs.text import plain, words

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_SUSPECT = re.compile(r"[\d\[\](){}<>:|_*#/@©×]")
_CLOCK = r"\d{1,3}:\d\d(?:[.:,]\d{1,3}){0,2}"
_TIME_STAMP = re.compile(rf"[\[<]{_CLOCK}[\]>]|^\(?{_CLOCK}\)?(?: --> {_CLOCK})?(?= |$)")
_FILE_TAG = re.compile(
    r"\[(?:ti|ar|al|au|by|re|ve|offset|length):[^\]]{0,200}\]|_x000D?_?|\[[vcbp]\d\]", re.I
)
_BRACKETED = re.compile(r"\[([^\[\]]{0,60})\]|\(([^()]{0,60})\)|\{([^{}]{0,60})\}")
_REPEAT = re.compile(
    r"(?<![^\W_])(?:\d{1,2} ?[x×](?:'?s)?|[x×] ?\d{1,2})(?!\w| \d)|(?<=[^\W\d])\d[x×]$", re.I
)
_LAST_MARK = re.compile(
    r"(?:(?<!pede)(?<!pedir)(?<!pedem)[ }]bis|(?<=[.!;]) ?(?:refr[ãa]o|c[ôo]ro))\W{0,4}$", re.I
)
_DASHED_LABEL = re.compile(r"^(refr[ãa]o|c[ôo]ro) ?[-–]", re.I)
_VERSE_NUMBER = re.compile(r"^\d{1,2} ?[-–.)] ?(?=[^\W\d]|[\"“])")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_PADDING = re.compile(r"(?<=[^\W_])_+(?=[^\W_])")
_NUMERAL = re.compile(r"\W*(?:I{1,3}|I?V|VIII?)\W*")  # "VI" is also a word
_LAST_WORDS = {"bis", "refrao", "coro"}
_MOST_PASSES = 4  # removing a mark can uncover another, as in "[(2x)]"


def clean(text: str, drop_repeats: bool = False) -> str:
    """The words of a song: one line of verse per line, and one blank line between stanzas.

    Chords, tabs, section labels, repeat marks, time stamps and credits go. With `drop_repeats`,
    a line that the song has already had goes too, and with it every repeated chorus.
    """
    lines: list[str] = []
    seen: set[str] = set()
    for raw in unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines():
        line = _clean_line(" ".join(raw.split()))
        if line and drop_repeats:
            key = plain(line)
            if key in seen:
                continue
            seen.add(key)
        if line or (line == "" and lines and lines[-1]):
            lines.append(line or "")
    return "\n".join(lines).rstrip()


def stanzas(cleaned: str) -> list[str]:
    """The stanzas of a cleaned song. One typed without blank lines is cut every four lines."""
    blocks = cleaned.split("\n\n")
    lines = cleaned.split("\n")
    if len(blocks) > 1 or len(lines) <= 8:
        return blocks if cleaned else []
    return ["\n".join(lines[start : start + 4]) for start in range(0, len(lines), 4)]


def _clean_line(line: str) -> str | None:
    """The line's words; "" where it parts two stanzas; None where it just goes."""
    for _ in range(_MOST_PASSES):
        if not line or _is_ordinary(line):
            break
        if is_credit(line):
            return None
        if is_direction(line, marked=line.endswith(":")) or _NUMERAL.fullmatch(line):
            return "" if not _REPEAT.fullmatch(line.strip("()[]{} ")) else None
        if only_chords(line):
            return None
        before, line = line, _without_marks(line)
        if not _FIRST_WORD.search(line):
            return "" if before[0] == "[" and before[1:2].isalpha() else None
        if line == before:
            break
    return line


def _is_ordinary(line: str) -> bool:
    """A quick test that most lines pass: nothing in them could be a mark."""
    tokens = line.split()
    if _SUSPECT.search(line) or _may_end_in_mark(tokens[-1]):
        return False
    for token in tokens:
        if (sung := _is_sung(token)) is not None:
            return sung
    return False


@lru_cache(maxsize=1 << 15)
def _is_sung(token: str) -> bool | None:
    """Whether a line that opens with `token` is words; None where the next token must tell: "Em Ti", "A ponte"."""
    word = next(iter(words(token)), "")
    if word in OPENERS:
        return False
    if word in NEUTRAL or token in ALSO_WORDS:
        return None
    return bool(word) and not only_chords(token)


@lru_cache(maxsize=1 << 15)
def _may_end_in_mark(token: str) -> bool:
    return not _LAST_WORDS.isdisjoint(words(token))


def _without_marks(line: str) -> str:
    line = _FILE_TAG.sub("", _TIME_STAMP.sub("", line))
    line = _BRACKETED.sub(_bracketed, line)
    label, colon, rest = _DASHED_LABEL.sub(r"\1:", line).partition(":")
    if colon and is_direction(label, marked=True):
        line = rest
    elif (head := line.split(" ", 1))[1:] and is_direction(head[0]) and only_chords(head[1]):
        line = ""
    line = _LAST_MARK.sub("", _REPEAT.sub("", line))
    line = _VERSE_NUMBER.sub("", _PADDING.sub("", line))
    return drop_stray_chords(line.replace("_", " ").replace("|", " "))


def _bracketed(match: re.Match[str]) -> str:
    """What stays of a group in brackets."""
    inside = match[match.lastindex or 0].strip()
    if match[0][0] == "[":
        if only_chords(inside):
            return ""  # it may sit inside a word
        inside = re.split(r":| - ", inside)[0]  # "[Verso 1: a singer]"
    elif only_chords(inside) and not match.string[match.start() - 1 : match.start()].isalpha():
        return " "
    return " " if not _FIRST_WORD.search(inside) or is_direction(inside, marked=True) else match[0]
