"""The dated, labelled songs as arrays, which is all that the statistics see."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.special import stdtrit

from louvor.studies.trend.correction import ErrorRates

UNKNOWN = -1
_LEAST_NAMED = 0.2  # of the songs; fewer say too little about how the others are grouped


@dataclass(frozen=True)
class Sample:
    """One entry a song. `author` is a number from 0, or `UNKNOWN`; `rates` correct the `predicted` labels."""

    year: np.ndarray
    author: np.ndarray
    label: np.ndarray
    predicted: np.ndarray
    rates: ErrorRates = field(default_factory=ErrorRates)

    def __len__(self) -> int:
        return len(self.year)

    def where(self, keep: np.ndarray) -> Sample:
        """The songs that `keep` marks."""
        arrays = {name: getattr(self, name)[keep] for name in ("year", "author", "label", "predicted")}
        return replace(self, **arrays)

    @cached_property
    def value(self) -> np.ndarray:
        """The labels, with the predicted ones corrected."""
        return np.where(self.predicted, self.rates.correct(self.label), self.label)

    @cached_property
    def decade(self) -> np.ndarray:
        """Each song's decade, by its first year."""
        return self.year // 10 * 10

    @cached_property
    def named(self) -> np.ndarray:
        """Which songs have a known author."""
        return self.author != UNKNOWN

    @cached_property
    def authors(self) -> int:
        """How many authors are known."""
        return len(np.unique(self.author[self.named]))

    @cached_property
    def grouped(self) -> bool:
        """Whether enough is known of the authors to allow for an author's songs being alike."""
        return self.authors > 1 and bool(self.named.mean() >= _LEAST_NAMED)


def t_quantile(freedom: float) -> float:
    """How many standard errors a 95% interval reaches to each side."""
    return float(stdtrit(max(freedom, 1), 0.975))


def effective_number(weights: np.ndarray) -> float:
    """How many equal contributors these unequal ones are worth."""
    return float(weights.sum() ** 2 / (weights @ weights)) if weights.any() else 0.0
