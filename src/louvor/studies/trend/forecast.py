"""Carrying the trend forward on a logistic curve, which can't leave 0 to 100%, or saying why not."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from louvor.studies.trend.lines import margin
from louvor.studies.trend.sample import Sample
from louvor.studies.trend.shares import Share

DEFAULT_YEAR = 2030
FURTHEST = 30  # years past the last song, and never more than half of the years covered
FEWEST_IN_DECADE = 10
_FEWEST_DECADES = 3
_FEWEST_OF_EACH_LABEL = 10
_WIDEST = 0.5
_MISFIT = 0.05


@dataclass(frozen=True)
class Forecast:
    """The share in `year` if the trend goes on, with its 95% interval, or why it is `withheld`."""

    year: int
    share: float | None = None
    low: float | None = None
    high: float | None = None
    withheld: str | None = None
    curve: tuple[tuple[int, float], ...] = ()


def forecast(sample: Sample, decades: dict[int, Share], year: int) -> Forecast:
    """The forecast for `year`, given the songs and their share in each decade."""
    first, last = int(sample.year.min()), int(sample.year.max())
    solid = [decade for decade, share in decades.items() if share.n >= FEWEST_IN_DECADE]
    worship = sample.value.sum()
    if year <= last:
        return Forecast(year, withheld="not_ahead")
    if len(solid) < _FEWEST_DECADES:
        return Forecast(year, withheld="few_decades")
    # A stray song must not pass for coverage of its time.
    start, end = max(first, solid[0]), min(last, solid[-1] + 9)
    if year - end > min(FURTHEST, (end - start) / 2):
        return Forecast(year, withheld="too_far")
    x = (sample.year - year) / 10  # so that the intercept is the forecast
    if min(worship, len(sample) - worship) < _FEWEST_OF_EACH_LABEL or not (fit := _logistic(x, sample.value)):
        return Forecast(year, withheld="one_sided")

    level, slope = fit
    fitted = expit(level + slope * x)
    reach = margin(sample, x, sample.value - fitted, fitted * (1 - fitted), np.array([1.0, 0.0]))
    if reach is None or expit(level + reach) - expit(level - reach) > _WIDEST:
        return Forecast(year, withheld="too_wide")
    latest = decades[solid[-1]]
    if not latest.low - _MISFIT <= fitted[sample.decade == solid[-1]].mean() <= latest.high + _MISFIT:
        return Forecast(year, withheld="misfit")
    share, low, high = expit([level, level - reach, level + reach]).tolist()
    curve = tuple((at, float(expit(level + slope * (at - year) / 10))) for at in range(first, year + 1))
    return Forecast(year, share, low, high, curve=curve)


def _logistic(x: np.ndarray, value: np.ndarray) -> tuple[float, float] | None:
    """Intercept and slope by Newton's method, or None if the labels split cleanly at some year.

    The libraries' logistic fits refuse corrected labels, which lie outside 0 to 1.
    """
    points, point, n = np.unique(x, return_inverse=True, return_counts=True)
    worship = np.bincount(point, value)
    design = np.stack([np.ones(len(points)), points], axis=1)
    fit = np.zeros(2)
    for _ in range(25):
        p = expit(design @ fit)
        information = design.T @ (design * (n * p * (1 - p))[:, None])
        if np.linalg.det(information) < 1e-6:
            return None
        step = np.linalg.solve(information, design.T @ (worship - n * p))
        fit += step
        if np.abs(step).max() < 1e-8:
            return float(fit[0]), float(fit[1])
    return None
