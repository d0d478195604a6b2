"""Turning tokenised examples into batches of like length, so that little is spent on padding."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch

from louvor.inference.torch_backend import padded
from louvor.training.loop import Batch, Task
from louvor.training.settings import LoopSettings

Examples = tuple[Sequence[Any], Mapping[str, np.ndarray]]  # the tokens of each text, and its targets
_BATCHES_SORTED_TOGETHER = 100
_STEPS_WANTED = 1200  # by default a corpus gets as many epochs as give about this many steps
_MOST_EPOCHS = 10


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
        for i in sorted(drawn[start : start + span].tolist(), key=lambda i: len(tokens[i]))
    ]
    longest = max(map(len, tokens), default=0)
    starts = np.arange(0, len(order), size)
    for start in starts if random is None else random.permutation(starts):
        rows = order[start : start + size]
        yield padded([tokens[row] for row in rows], pad_id, longest) | {
            name: torch.as_tensor(values[rows]) for name, values in targets.items()
        }


def supervised_task(
    module: torch.nn.Module,
    train: Examples,
    validation: Examples,
    pad_id: int,
    settings: LoopSettings,
    rate: float,
) -> Task:
    """The task of learning fixed examples, at `rate` unless the settings name another."""
    size = settings.batch_size
    steps = math.ceil(len(train[0]) / size)
    return Task(
        module=module,
        batches=lambda epoch: batches(*train, size, pad_id, np.random.default_rng([settings.seed, epoch])),
        batches_per_epoch=steps,
        validation=list(batches(*validation, size, pad_id)),
        epochs=settings.epochs or min(_MOST_EPOCHS, math.ceil(_STEPS_WANTED / steps)),
        learning_rate=settings.learning_rate or rate,
    )
