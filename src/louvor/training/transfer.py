"""The texts that a student learns from: whole songs, and passages that only a teacher can label."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from louvor.corpus.entry import Entry
from louvor.inference.reading import probability
from louvor.songs.cleaning import clean

_PASSAGE_WORDS = 32
_SPAN = 8  # tokens, about a line


def by_need(songs: Sequence[Entry]) -> list[Entry]:
    """The songs in the order in which a teacher adds most: those with no label, then the most mixed."""
    return sorted(songs, key=lambda song: (song.label is not None, abs((song.share or 0) - 50)))


def passages(text: str) -> list[str]:
    """A song's distinct lines in runs of about a stanza. A label says which songs are worship; these say where."""
    lines = [line for line in clean(text, drop_repeats=True).splitlines() if line]
    sizes = np.array([len(line.split()) for line in lines])
    count = max(1, round(sizes.sum() / _PASSAGE_WORDS))
    places = ((sizes.cumsum() - sizes / 2) * count / max(1, sizes.sum())).astype(int)
    return [
        "\n".join(lines[index] for index in np.flatnonzero(places == place)) for place in np.unique(places)
    ]


def teacher_targets(scores: np.ndarray, themes: int) -> dict[str, np.ndarray]:
    """A teacher's scores as targets. One with no theme head teaches no theme."""
    return {
        "worship": probability(scores[:, 0]).astype(np.float32),
        "themes": softmax(scores[:, 1:], axis=1)
        if scores.shape[1] > 1
        else np.zeros((len(scores), themes), np.float32),
    }


def thinned(tokens: np.ndarray, share: float, random: np.random.Generator) -> np.ndarray:
    """A model input with about `share` of its tokens left out, half alone and half in spans. Its two ends stay."""
    spans = np.repeat(random.random(math.ceil(len(tokens) / _SPAN)), _SPAN)[: len(tokens)]
    keep = np.minimum(spans, random.random(len(tokens))) >= share / 2
    keep[[0, -1]] = True
    return tokens[keep]
