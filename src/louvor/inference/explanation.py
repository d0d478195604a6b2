"""Explaining a verdict by asking the model again: about each stanza alone, and without each word."""

import math
import re
from collections import defaultdict

import numpy as np

from louvor.inference.prediction import Explanation, Mark, Stanza
from louvor.inference.reading import Reader, probability
from louvor.songs.cleaning import stanzas
from louvor.songs.text import fold

MOST_FOR, MOST_AGAINST = 8, 2  # words marked for the verdict, and against it
_FAINT = 0.15  # of the heaviest word's weight
_PASSAGE = 400  # tokens; a longer song is weighed passage by passage, so that time stays linear
_WORD = re.compile(r"[^\W\d_]+")


def explain(reader: Reader, cleaned: str, worship: bool) -> Explanation:
    """Score the stanzas of a cleaned song, and mark the words that moved its score most."""
    weights = _telling(word_weights(reader, cleaned), 1 if worship else -1)
    texts = stanzas(cleaned)
    scores = probability(reader.score(texts)[:, 0]).tolist()
    return Explanation(
        tuple(Stanza(text, p, _marks(text, weights)) for text, p in zip(texts, scores, strict=True))
    )


def word_weights(reader: Reader, cleaned: str) -> dict[str, float]:
    """For each folded word, how far the log-odds of worship fall when it is removed throughout."""
    encoding = reader.tokenizer.encode(cleaned, add_special_tokens=False)
    word_at = {place: fold(word[0]) for word in _WORD.finditer(cleaned) for place in range(*word.span())}
    tokens = [
        (token, word_at.get(end - 1)) for token, (_, end) in zip(encoding.ids, encoding.offsets, strict=True)
    ]
    passages = math.ceil(len(tokens) / _PASSAGE)
    weights: dict[str, float] = defaultdict(float)
    for index in range(passages):
        passage = tokens[len(tokens) * index // passages : len(tokens) * (index + 1) // passages]
        found = list(dict.fromkeys(word for _, word in passage if word))
        without = [[token for token, word in passage if word != gone] for gone in ("", *found)]
        whole, *others = reader.score_tokens(without)[:, 0].tolist()
        for word, other in zip(found, others, strict=True):
            weights[word] += (whole - other) / passages
    return weights


def _telling(weights: dict[str, float], side: int) -> dict[str, float]:
    floor = _FAINT * np.abs(list(weights.values())).max(initial=0)
    ranked = sorted(
        (word for word in weights if abs(weights[word]) > floor), key=lambda word: -abs(weights[word])
    )
    chosen = [word for word in ranked if weights[word] * side > 0][:MOST_FOR]
    chosen += [word for word in ranked if weights[word] * side < 0][:MOST_AGAINST]
    return {word: weights[word] for word in chosen}


def _marks(text: str, weights: dict[str, float]) -> tuple[Mark, ...]:
    found = (word for word in _WORD.finditer(text) if fold(word[0]) in weights)
    return tuple(Mark(word.start(), word.end(), word[0], weights[fold(word[0])]) for word in found)
