"""The texts that a student learns from: whole songs, and passages and variants that only a teacher can label."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from scipy.special import softmax

from louvor.corpus.entry import Entry
from louvor.inference.reading import probability
from louvor.songs.cleaning import clean
from louvor.songs.labels import THEMES

_PASSAGE_WORDS = 32
_SPAN = 8  # tokens, about a line
_SONGS_IN_A_VARIANT = (1, 1, 2, 2, 4)
_MOST_CHANGED = 0.2  # share of a variant's words


def by_need(songs: Sequence[Entry]) -> list[Entry]:
    """The songs in the order in which a teacher adds most: those with no label, then the most mixed."""
    return sorted(songs, key=lambda song: (song.label is not None, abs((song.share or 0) - 50)))


def passages(text: str) -> list[str]:
    """A song's distinct lines in runs of about a stanza. A label says which songs are worship; these say where."""
    lines = [line for line in clean(text, drop_repeats=True).splitlines() if line]
    sizes = np.array([len(line.split()) for line in lines])
    count = max(1, round(sizes.sum() / _PASSAGE_WORDS))
    places = ((sizes.cumsum() - sizes / 2) * count / max(1, int(sizes.sum()))).astype(int)
    return [
        "\n".join(lines[index] for index in np.flatnonzero(places == place)) for place in np.unique(places)
    ]


def variants(texts: Sequence[str], rounds: int) -> Iterator[str]:
    """New texts, one for each song in each round: stretches of it and of others, with a few words changed.

    They show the teacher's mind on mixtures and rare words that no song has. They ignore the run's seed,
    and more rounds only add to them, so that the teacher's saved scores serve every student.
    """
    songs = [[line for line in text.splitlines() if line] for text in texts]
    uses = Counter(word for text in texts for word in text.split())
    swaps = [word for word, count in uses.items() for _ in range(math.isqrt(count))]
    random = Random(0)
    for first in songs * rounds:
        parts = [first, *random.choices(songs, k=random.choice(_SONGS_IN_A_VARIANT) - 1)]
        words = " ".join(line for lines in parts for line in _stretch(lines, len(parts), random)).split()
        for place in random.choices(range(len(words)), k=int(len(words) * random.uniform(0, _MOST_CHANGED))):
            words[place] = random.choice(swaps) if place % 2 else ""
        yield " ".join(filter(None, words))


def _stretch(lines: list[str], parts: int, random: Random) -> list[str]:
    size = min(len(lines), math.ceil(len(lines) * random.uniform(0, 1.2) / parts))  # a sixth are whole
    start = random.randint(0, len(lines) - size)
    return lines[start : start + size]


def teacher_targets(scores: np.ndarray, temperature: float) -> dict[str, np.ndarray]:
    """A teacher's scores as targets. One with no theme head teaches no theme."""
    return {
        "worship": probability(scores[:, 0] / temperature).astype(np.float32),
        "themes": softmax(scores[:, 1:], axis=1)
        if scores.shape[1] > 1
        else np.zeros((len(scores), len(THEMES)), np.float32),
    }


def thinned(tokens: np.ndarray, share: float, random: np.random.Generator) -> np.ndarray:
    """A model input with about `share` of its tokens left out, half alone and half in spans. Its two ends stay."""
    spans = np.repeat(random.random(math.ceil(len(tokens) / _SPAN)), _SPAN)[: len(tokens)]
    keep = np.minimum(spans, random.random(len(tokens))) >= share / 2
    keep[[0, -1]] = True
    return tokens[keep]
