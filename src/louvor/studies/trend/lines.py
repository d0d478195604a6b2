"""Straight lines through the songs, with intervals from leaving out one author at a time."""

from dataclasses import dataclass

import numpy as np

from louvor.studies.trend.sample import Sample, effective_number, t_quantile

FEWEST_SONGS = 20
SHORTEST_SPAN = 5  # years
_SLOPE = np.array([0.0, 1.0])


@dataclass(frozen=True)
class Slope:
    """Percentage points of worship per decade, with a 95% interval, or None where the songs can't tell."""

    slope: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0
    authors: int = 0

    @property
    def direction(self) -> int:
        """1 for a rise, -1 for a fall, and 0 if the interval holds zero or there is none."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > 0) - (self.high < 0)


def pooled(sample: Sample) -> Slope:
    """The least-squares slope over all songs, each with the same weight."""
    return _slope(sample, np.zeros(len(sample), dtype=int))


def within_author(sample: Sample) -> Slope:
    """The slope that compares each author only with themselves, over those with songs in several years."""
    named = sample.where(sample.named)
    spread = np.bincount(named.author, _centred(named.year, named.author) ** 2)
    lasting = named.where(spread[named.author] > 0)
    if lasting.authors == 1 < sample.authors:  # one career says nothing about the other authors
        return Slope(n=len(lasting), authors=1)
    return _slope(lasting, lasting.author)


def _centred(values: np.ndarray, group: np.ndarray) -> np.ndarray:
    return values - (np.bincount(group, values) / np.maximum(np.bincount(group), 1))[group]


def _slope(sample: Sample, level: np.ndarray) -> Slope:
    """The slope that the groups in `level` have in common, each from its own starting point."""
    unknown = Slope(n=len(sample), authors=sample.authors)
    if len(sample) < FEWEST_SONGS or np.ptp(sample.year) < SHORTEST_SPAN:
        return unknown
    x, y = _centred(sample.year, level) / 10, _centred(sample.value, level)
    slope = float(x @ y / (x @ x))
    reach = margin(sample, x, y - slope * x, np.ones(len(x)), _SLOPE)
    if reach is None:
        return unknown
    return Slope(100 * slope, 100 * (slope - reach), 100 * (slope + reach), len(sample), sample.authors)


def margin(
    sample: Sample, x: np.ndarray, residual: np.ndarray, weight: np.ndarray, contrast: np.ndarray
) -> float | None:
    """Half the 95% interval of `contrast` @ (intercept, slope), for a line fitted on `x` with `weight`.

    This is the cluster jackknife. Its degrees of freedom are the number of equal authors that the real
    ones are worth, since with a few large ones the plain count gives intervals that are too narrow.
    None means that the line rests on one author or one song.
    """
    design = np.stack([np.ones(len(x)), x], axis=1)
    information = design.T @ (design * weight[:, None])
    influence = design @ np.linalg.solve(information, contrast)
    named = sample.named & sample.grouped
    unit = np.unique(np.where(named, sample.author, -1 - np.arange(len(x))), return_inverse=True)[1]

    def sums(*columns: np.ndarray) -> np.ndarray:
        return np.stack([np.bincount(unit, column) for column in columns], axis=1)

    without = information - sums(weight, weight * x, weight * x, weight * x * x).reshape(-1, 2, 2)
    if np.linalg.det(without).min() < 1e-9 * np.linalg.det(information):
        return None
    shifts = np.linalg.solve(without, sums(residual, residual * x)[..., None])[..., 0] @ contrast
    units = len(shifts)
    variance = shifts @ shifts * (units - 1) / units

    leverage = influence**2 * weight
    leverage /= leverage.sum()
    freedom = effective_number(np.bincount(unit, leverage))
    if named.any() and not named.all():
        # Songs with no author may be by the same few people, so they must not narrow the interval:
        # the named authors are made to stand for all the songs.
        part = np.bincount(unit, leverage * named)
        others = np.maximum(max(part.sum(), named.mean()) - part, 1e-3)
        stretched = (shifts * (1 - part) / others)[part > 0]
        variance = max(variance, stretched @ stretched * (sample.authors - 1) / sample.authors)
        freedom = min(effective_number(part), sample.authors - 1)

    variance += (influence**2).mean()  # one contrary song, so that equal labels don't read as certainty
    on_predicted = influence * sample.predicted
    doubt = sample.rates.variance(on_predicted @ sample.value, on_predicted @ (1 - sample.value))
    return float(
        np.sqrt(t_quantile(min(freedom, units - 1)) ** 2 * variance + t_quantile(np.inf) ** 2 * doubt)
    )
