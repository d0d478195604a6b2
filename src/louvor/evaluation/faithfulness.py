"""Whether explanations point at the words that a model really uses."""

import re
from collections.abc import Sequence

import numpy as np

from louvor.inference.classifier import Classifier
from louvor.inference.reading import probability
from louvor.songs.text import fold


def removal_effects(
    classifier: Classifier, texts: Sequence[str], seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """How far each song's `p_worship` moves without its marked words, and without as many at random."""
    random = np.random.default_rng(seed)
    moves = []
    for prediction in classifier.predict(texts, explain=True):
        if prediction.explanation is None:
            continue
        parts = re.split(r"([^\W\d_]+)", "\n".join(stanza.text for stanza in prediction.explanation.stanzas))
        places = range(1, len(parts), 2)
        telling = set(map(fold, prediction.explanation.words))
        marked = {place for place in places if fold(parts[place]) in telling}
        chance = set(random.choice(places, len(marked), replace=False))
        without = [
            "".join(part for place, part in enumerate(parts) if place not in gone)
            for gone in (marked, chance)
        ]
        moves.append(np.abs(probability(classifier.reader.score(without)[:, 0]) - prediction.p_worship))
    by_marks, by_chance = np.array(moves).T
    return by_marks, by_chance
