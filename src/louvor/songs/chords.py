"""Telling chords and tablature from words. A, E and Em are both."""

import re
from functools import lru_cache

_NOTE = r"[A-G][#bB♯♭]?"
_QUALITY = r"(?:(?i:maj|min|dim|aug|sus|add|m)|[#b]?\d|[-+°ºø∆Δ\uf0b0]|(?<=#)o|\.[#b]\d)"
_EXTENSION = rf"(?:{_QUALITY}|/[#b]?\d|\((?:{_QUALITY}|[/,]){{1,12}}\))"
_SYMBOL = rf"{_NOTE}{_EXTENSION}{{0,10}}(?:/{_NOTE}{_EXTENSION}{{0,4}})?[#*]?"

_CHORD = re.compile(rf"{_SYMBOL}|N\.?C")
_TAB = re.compile(
    r"(?:[A-Ga-g][#b]? ?)?[|:]{0,2} ?(?=[^ ]*--)[-\d|:hpbrsxv/\\~^*().<>= ]{5,}+(?:$|(?<=\| ))", re.I
)
_PUNCTUATION = "()[]{}|:,.;/%*-–"
_CLEAR_SIGN = re.compile(r"[\d#/°º]|^[BCDFG]b?m$")
ALSO_WORDS = {"A", "E", "Em", "EM"}
_SUNG_VOWELS = re.compile(r"(?:[AE][,.!\s-]*){3,}")


@lru_cache(maxsize=1 << 12)
def _is_chord(token: str) -> bool:
    bare = token.strip(_PUNCTUATION)
    return any(_CHORD.fullmatch(form) for form in (bare, bare + ")")) or (
        "-" in bare and all(map(_CHORD.fullmatch, bare.split("-")))
    )


def only_chords(line: str) -> bool:
    """Whether `line` is tablature, or holds chords and no word."""
    if _TAB.match(line):
        return True
    tokens = [token for token in line.split() if token.strip(_PUNCTUATION)]
    return bool(tokens) and all(map(_is_chord, tokens)) and not ("," in line and _SUNG_VOWELS.fullmatch(line))


def drop_stray_chords(line: str) -> str:
    """Remove from a line of words each run of chords that holds one no word could be, such as F#m."""
    kept: list[str] = []
    run: list[str] = []
    for token in [*line.split(), ""]:
        if _is_chord(token):
            run.append(token)
            continue
        if not run or not any(_CLEAR_SIGN.search(chord) for chord in run):
            kept += run
        elif token and run[-1] in ALSO_WORDS:  # it may open the words that follow
            kept.append(run[-1])
        kept.append(token)
        run = []
    return " ".join(kept[:-1])
