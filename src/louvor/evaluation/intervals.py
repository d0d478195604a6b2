"""Intervals that allow for one author's songs being alike."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np


def cluster_bootstrap(
    statistic: Callable[[np.ndarray], np.ndarray | float],
    groups: Sequence[Hashable | None],
    draws: int = 1000,
    seed: int = 0,
) -> tuple[np.ndarray, np.ndarray]:
    """The 95% percentile interval of `statistic(rows)`, resampling whole groups of rows.

    A row whose group is None or empty stands alone. Draws that give NaN are left out. The bounds
    are NaN where there is a single group, which says nothing of the spread between groups.
    """
    members: dict[Hashable, list[int]] = {}
    for row, group in enumerate(groups):
        members.setdefault(group if group not in (None, "") else ("alone", row), []).append(row)
    clusters = [np.array(rows) for rows in members.values()]
    random = np.random.default_rng(seed)
    picks = (random.integers(len(clusters), size=len(clusters)) for _ in range(draws))
    values = np.array([statistic(np.concatenate([clusters[i] for i in pick])) for pick in picks], dtype=float)
    if len(clusters) < 2:
        values[:] = np.nan
    values = np.where(np.isnan(values).all(axis=0), np.inf, values)  # spares numpy's warning
    low, high = np.nanquantile(values, [0.025, 0.975], axis=0, method="nearest")
    return np.where(np.isinf(low), np.nan, low), np.where(np.isinf(high), np.nan, high)
