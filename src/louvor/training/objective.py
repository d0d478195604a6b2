"""What a classifier learns from a song: how likely it is to be worship, and its theme."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from louvor.corpus.entry import Entry
from louvor.inference.torch_backend import Heads
from louvor.songs.labels import THEMES
from louvor.training.loop import Batch

THEME_WEIGHT = 0.3


def targets_of(songs: Sequence[Entry], soft: bool = True) -> dict[str, np.ndarray]:
    """Each labelled song's targets. A song with no theme has a row of zeros, which costs nothing.

    The mean of the share and the label tells a close call from a clear one, which a label alone hides.
    """
    worship = np.array([song.label for song in songs], dtype=np.float32)
    themes = np.zeros((len(songs), len(THEMES)), dtype=np.float32)
    for row, song in enumerate(songs if soft else ()):
        if song.share is not None:
            worship[row] = (worship[row] + song.share / 100) / 2
        if song.theme:
            themes[row, THEMES.index(song.theme)] = 1
    return {"worship": worship, "themes": themes}


class Objective(torch.nn.Module):
    """The loss of a classifier on a batch with the targets of `targets_of`."""

    def __init__(self, heads: Heads) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, batch: Batch) -> torch.Tensor:
        scores = self.heads(batch["input_ids"], batch["attention_mask"]).float()
        loss = binary_cross_entropy_with_logits(scores[:, 0], batch["worship"])
        if self.heads.theme_head is not None:
            loss = loss + THEME_WEIGHT * cross_entropy(scores[:, 1:], batch["themes"])
        return loss
