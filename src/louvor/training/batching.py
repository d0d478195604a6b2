"""Turning tokenised examples into batches of like length, so that little is spent on padding."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch

from louvor.inference.torch_backend import padded
from louvor.training.loop import Batch

_BATCHES_SORTED_TOGETHER = 100


def batches(
    tokens: Sequence[Any],
    targets: Mapping[str, np.ndarray],
    size: int,
    pad_id: int,
    random: np.random.Generator | None = None,
) -> Iterator[Batch]:
    """Batches of `tokens` with their rows of each target: shuffled by `random`, or else sorted by length."""
    drawn = np.arange(len(tokens)) if random is None else random.permutation(len(tokens))
    span = size * _BATCHES_SORTED_TOGETHER
    order = [
        i
        for start in range(0, len(drawn), span)
        for i in sorted(drawn[start : start + span], key=lambda i: len(tokens[i]))
    ]
    starts = np.arange(0, len(order), size)
    for start in starts if random is None else random.permutation(starts):
        rows = order[start : start + size]
        yield padded([tokens[row] for row in rows], pad_id) | {
            name: torch.as_tensor(values[rows]) for name, values in targets.items()
        }
