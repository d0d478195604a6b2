"""Agreement coefficients from statsmodels and krippendorff, with 95% intervals and their wording."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import krippendorff
import numpy as np
from statsmodels.stats.inter_rater import cohens_kappa, fleiss_kappa

from louvor.evaluation.intervals import cluster_bootstrap

_LANDIS_KOCH = (
    (0.2, "slight"),
    (0.4, "fair"),
    (0.6, "moderate"),
    (0.8, "substantial"),
    (1, "almost perfect"),
)
_FEWEST_DRAWS, _MOST_DRAWS = 200, 1000
_BUDGET = 2e8  # cells of songs by labels by labels, over all the draws


@dataclass(frozen=True)
class Estimate:
    """A coefficient. The bounds are None where the songs say nothing of its spread."""

    value: float
    low: float | None
    high: float | None
    wording: str


def wording(value: float) -> str:
    """Landis and Koch's (1977) word for a coefficient. Their bands have two decimal places."""
    rounded = round(value, 2)
    return "poor" if value < -1e-9 else next(word for top, word in _LANDIS_KOCH if rounded <= top)


def _estimate(value: float, low: float, high: float) -> Estimate | None:
    if not np.isfinite(value):  # only one label was used, so chance alone explains the agreement
        return None
    if not high - low > 1e-6:
        return Estimate(float(value), None, None, wording(value))
    return Estimate(float(value), max(float(low), -1.0), min(float(high), 1.0), wording(value))


def cohen(
    table: np.ndarray, places: Sequence[float] | None = None, weights: str | None = None
) -> Estimate | None:
    """Cohen's kappa of a cross-table; "linear" or "quadratic" `weights` use the labels' `places`."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        result = cohens_kappa(table, weights=places, wt=weights)
    return _estimate(result["kappa"], result["kappa_low"], result["kappa_upp"])


def fleiss(counts: np.ndarray) -> Estimate | None:
    """Fleiss's kappa of votes by song and label. It needs the same number of votes for every song."""
    return _resampled(fleiss_kappa, counts) if np.ptp(counts.sum(axis=1)) == 0 else None


def alpha(counts: np.ndarray, ordinal: bool = False) -> Estimate | None:
    """Krippendorff's alpha of votes by song and label."""

    def statistic(votes: np.ndarray) -> float:
        return krippendorff.alpha(
            value_counts=votes, level_of_measurement="ordinal" if ordinal else "nominal"
        )

    return _resampled(statistic, counts)


def _resampled(statistic: Callable[[np.ndarray], float], counts: np.ndarray) -> Estimate | None:
    if np.count_nonzero(counts.sum(axis=0)) < 2:
        return None
    draws = int(np.clip(_BUDGET / (counts.size * counts.shape[1]), _FEWEST_DRAWS, _MOST_DRAWS))
    with np.errstate(invalid="ignore", divide="ignore"):  # a draw may hold one label only
        low, high = cluster_bootstrap(lambda rows: statistic(counts[rows]), [None] * len(counts), draws)
    return _estimate(statistic(counts), float(low), float(high))
