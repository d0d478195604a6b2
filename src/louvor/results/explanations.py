"""A row's explanation as text: one line for a spreadsheet's cell, or stanza by stanza for a terminal."""

from collections.abc import Iterator
from typing import Any

from louvor.results.wording import number, pick
from louvor.songs.printable import printable

_MOST_WORDS = 5


def is_explanation(value: object) -> bool:
    """Whether `value` is what `row_of` makes of an explanation."""
    return isinstance(value, dict) and value.keys() == {"words", "stanzas"}


def compact(explanation: dict[str, Any], lang: str) -> str:
    """The weightiest words on each side, and each stanza's probability."""
    stanzas = " ".join(number(stanza["p_worship"], lang, ".2f") for stanza in explanation["stanzas"])
    return " | ".join([*_sides(explanation, lang), f"{pick(lang, 'stanzas', 'estrofes')}: {stanzas}"])


def in_full(explanation: dict[str, Any], lang: str) -> Iterator[str]:
    """Lines that give the words, then each stanza once, with its words marked [+so] or [-so]."""
    yield from map(printable, _sides(explanation, lang))
    for stanza in {stanza["text"]: stanza for stanza in explanation["stanzas"]}.values():
        text, pieces, end = stanza["text"], [], 0
        for mark in sorted(stanza["marks"], key=lambda mark: mark["start"]):
            sign = "+" if mark["weight"] > 0 else "-"
            pieces += [text[end : mark["start"]], f"[{sign}{text[mark['start'] : mark['end']]}]"]
            end = mark["end"]
        yield ""
        for at, line in enumerate("".join([*pieces, text[end:]]).split("\n")):
            yield f"{'' if at else number(stanza['p_worship'], lang, '.2f'):4}  {printable(line)}"


def _sides(explanation: dict[str, Any], lang: str) -> Iterator[str]:
    sides = (pick(lang, "for worship", "a favor de adoração"), 1), (pick(lang, "against", "contra"), -1)
    for name, sign in sides:
        if words := [word for word, weight in explanation["words"].items() if weight * sign > 0]:
            yield f"{name}: {', '.join(words[:_MOST_WORDS])}"
