"""Labelled texts, and what a model must do with them."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from louvor.corpus.entry import Entry
from louvor.songs.authors import author_keys
from louvor.songs.labels import LABELS


@dataclass(frozen=True)
class Sample:
    """Cleaned texts whose `label` indexes `classes`. Texts of one group are alike; "" is no group."""

    songs: Sequence[Entry]
    groups: Sequence[str]
    classes: Sequence[str] = LABELS

    @classmethod
    def by_author(cls, songs: Sequence[Entry]) -> Sample:
        """Songs labelled as worship or not, grouped by author."""
        return cls(songs, author_keys(song.author for song in songs))

    def __len__(self) -> int:
        return len(self.songs)

    @cached_property
    def texts(self) -> list[str]:
        """Each text."""
        return [song.text for song in self.songs]

    @cached_property
    def labels(self) -> np.ndarray:
        """Each text's class."""
        return np.array([song.label for song in self.songs], dtype=int)

    @cached_property
    def digest(self) -> str:
        """A checksum of all that a model can learn from."""
        rows = [(song.text, song.label, song.share, song.theme) for song in self.songs]
        return hashlib.sha256(repr(rows).encode()).hexdigest()

    def take(self, rows: Iterable[int]) -> Sample:
        """The texts in `rows`."""
        rows = list(rows)
        return Sample([self.songs[row] for row in rows], [self.groups[row] for row in rows], self.classes)

    def draw(self, size: int, seed: int) -> Sample:
        """`size` texts at random, with the classes in proportion. A smaller draw is part of a larger one."""
        if size >= len(self):
            return self
        order = np.random.default_rng(seed).permutation(len(self))
        places = np.zeros(len(self))
        for label in np.unique(self.labels):
            rows = order[self.labels[order] == label]
            places[rows] = np.arange(len(rows)) / len(rows)
        return self.take(np.argsort(places, kind="stable")[:size])


class Model(Protocol):
    """Anything that can be compared."""

    def fit(self, train: Sample, validation: Sample, draw: int) -> None:
        """Learn from `train`, afresh; `validation` may choose when to stop. `draw` numbers the repeat."""

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text and a column for each class. The highest is the prediction."""


def two_columns(log_odds: np.ndarray) -> np.ndarray:
    """The scores of a model that gives only the second class's lead over the first."""
    return np.column_stack([np.zeros(len(log_odds)), log_odds])
