"""Putting a song's sections in the order in which they are sung."""

import re
from collections.abc import Iterable

from louvor.songs.screening import LONGEST_SONG

_NAME = re.compile(r"([^\W\d]*)(\d*)(.*)", re.S)


def as_sung(sections: Iterable[tuple[str, str]], order: str | None) -> str:
    """The text of named sections in an order such as "v1 c v2 c".

    `c` is `c1`, and `v1` stands for its parts `v1a` and `v1b`. A section that the order leaves out
    is still part of the song, and comes last.
    """
    texts: list[str] = []
    places: dict[str, list[int]] = {}
    for place, (name, text) in enumerate(sections):
        texts.append(text)
        whole, part = _key(name)
        for key in {whole, whole + part}:
            places.setdefault(key, []).append(place)
    sung = (
        place
        for name in re.findall(r"[^\s,;]+", order or "")
        for place in places.get("".join(_key(name)), ())
    )
    unsung = dict.fromkeys(range(len(texts)))

    def in_order() -> Iterable[str]:
        for place in sung:
            unsung.pop(place, None)
            yield texts[place]
        yield from (texts[place] for place in unsung)

    return joined(in_order(), "\n\n")


def joined(parts: Iterable[str], between: str) -> str:
    """`parts` as one text.

    Repeat marks could make a small file enormous, so the text ends once it is too long to be judged.
    """
    kept: list[str] = []
    size = -len(between)
    for part in parts:
        kept.append(part.strip("\n"))
        size += len(kept[-1]) + len(between)
        if size > LONGEST_SONG:
            return between.join(kept)[: LONGEST_SONG + 1]
    return between.join(kept).strip("\n")


def _key(name: str) -> tuple[str, str]:
    found = _NAME.fullmatch(name.strip().lower())
    assert found  # every group may be empty
    return found[1] + (found[2] or "1"), found[3]
