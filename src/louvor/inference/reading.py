"""Scoring whole texts with a model whose window may be shorter than they are."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from tokenizers import Tokenizer

Scorer = Callable[[Sequence[Sequence[int]]], np.ndarray]


class Reader:
    """Tokenises texts and scores them. A long one is cut into even pieces, whose logits are averaged."""

    def __init__(self, tokenizer: Tokenizer, window: int, scorer: Scorer) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self.tokenizer, self.window, self.scorer = tokenizer, window, scorer
        probe = tokenizer.encode("a")
        inside = [index for index, sequence in enumerate(probe.sequence_ids) if sequence is not None]
        self._opening, self._closing = probe.ids[: inside[0]], probe.ids[inside[-1] + 1 :]
        self.room = window - len(self._opening) - len(self._closing)

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        """The tokens of each text, without special ones."""
        return [
            found.ids for found in self.tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
        ]

    def pieces(self, tokens: Sequence[int]) -> list[list[int]]:
        """`tokens` as model inputs that fit the window."""
        count = max(1, math.ceil(len(tokens) / self.room))
        cuts = [len(tokens) * index // count for index in range(count + 1)]
        return [
            [*self._opening, *tokens[cuts[index] : cuts[index + 1]], *self._closing] for index in range(count)
        ]

    def start(self, tokens: Sequence[int]) -> list[int]:
        """As much of `tokens` as fits in one model input."""
        return self.pieces(tokens[: self.room])[0]

    def score_tokens(self, texts: Sequence[Sequence[int]]) -> np.ndarray:
        """A row for each tokenised text: the log-odds of worship, then the themes' logits if the model has them."""
        if not texts:
            return np.empty((0, 1))
        cut = [self.pieces(tokens) for tokens in texts]
        counts = np.array([len(pieces) for pieces in cut])
        scores = self.scorer([piece for pieces in cut for piece in pieces]).astype(np.float64)
        return np.add.reduceat(scores, counts.cumsum() - counts) / counts[:, None]

    def score(self, texts: Sequence[str]) -> np.ndarray:
        """`score_tokens` for cleaned texts."""
        return self.score_tokens(self.tokenize(texts))


def probability(log_odds: np.ndarray) -> np.ndarray:
    """The logistic function."""
    return np.exp(-np.logaddexp(0, -log_odds))
