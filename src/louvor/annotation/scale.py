"""The set of labels that people used, whatever their spelling, and its order if it has one."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from louvor.errors import InputError, UsageError
from louvor.songs.labels import LABELS, parse_label
from louvor.songs.text import fold

_NUMBER = re.compile(r"[-+]?\d{1,15}(?:[.,]\d{1,20})?(?:[eE][-+]\d\d?)?")


@dataclass(frozen=True)
class Scale:
    """The labels' names, the index of each spelling, and their places on a line if they are ordered."""

    names: list[str]
    index: dict[str, int]
    places: list[float] | None


def comparable(label: str) -> str | float:
    """What all spellings of a label have in common. Signs count, as in A+ and A-."""
    if _NUMBER.fullmatch(label):
        return float(label.replace(",", "."))
    with suppress(InputError):
        if (index := parse_label(label)) is not None and label[-1].isalpha():
            return float(index)
    return " ".join(fold(label).split())


def scale_of(labels: Iterable[str], order: Sequence[str] = ()) -> Scale:
    """The scale of `labels` as written. Numbers are ordered, and words are if `order` lists them."""
    same = {label: comparable(label) for label in labels}
    spelling = {key: label for label, key in reversed(same.items())}
    places: list[float] | None = None
    if order:
        spelling = {comparable(label): label for label in order}
        if len(spelling) < len(order):
            raise UsageError("--order names a label twice")
        if unlisted := [label for label, key in same.items() if key not in spelling]:
            raise UsageError(f"--order leaves out the label {unlisted[0][:40]!r}")
        keys, places = list(spelling), list(map(float, range(len(order))))
    elif set(spelling) <= {0.0, 1.0}:
        keys, places, spelling = [0.0, 1.0], [0.0, 1.0], {0.0: LABELS[0], 1.0: LABELS[1]}
    else:
        numbers = sorted(key for key in spelling if isinstance(key, float))
        keys = [*numbers, *sorted(key for key in spelling if isinstance(key, str))]
        places = numbers if len(numbers) == len(keys) else None
    position = {key: index for index, key in enumerate(keys)}
    return Scale(
        [spelling[key] for key in keys], {label: position[key] for label, key in same.items()}, places
    )
