"""One song's result as a row."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from louvor.inference.prediction import Prediction
from louvor.songs.columns import set_aside
from louvor.songs.song import Song
from louvor.songs.text import plain

FIELDS = ("id", "title", "author", "year", "label", "p_worship", "theme", "unsure", "note")
EXPLANATION = "explanation"
_DIGITS = 4


def row_of(song: Song, prediction: Prediction) -> dict[str, Any]:
    """The fixed fields, the explanation if there is one, and then the input's other columns."""
    p_worship = prediction.p_worship
    row: dict[str, Any] = {
        "id": song.id,
        "title": song.title,
        "author": song.author,
        "year": song.year,
        "label": prediction.label,
        "p_worship": None if p_worship is None else round(p_worship, _DIGITS),
        "theme": prediction.theme,
        "unsure": prediction.unsure,
        "note": prediction.note or song.note,
    }
    if explanation := prediction.explanation:
        row[EXPLANATION] = {
            "words": {word: round(weight, _DIGITS) for word, weight in explanation.words.items()},
            "stanzas": [
                {
                    "text": stanza.text,
                    "p_worship": round(stanza.p_worship, _DIGITS),
                    "marks": [
                        asdict(mark) | {"weight": round(mark.weight, _DIGITS)} for mark in stanza.marks
                    ],
                }
                for stanza in explanation.stanzas
            ],
        }
    row.update(zip(kept_names(tuple(song.extra), (*FIELDS, EXPLANATION)), song.extra.values(), strict=True))
    return row


@lru_cache(maxsize=256)
def kept_names(names: tuple[str, ...], ours: Iterable[str]) -> tuple[str, ...]:
    """`names`, each set aside as `input_<name>` if it would be taken for one of `ours`."""
    taken = {plain(name).replace(" ", "") for name in ours}
    return tuple(set_aside(name, names) if plain(name).replace(" ", "") in taken else name for name in names)
