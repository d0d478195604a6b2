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
    order, sizes = np.concatenate(list(members.values())), np.array([len(rows) for rows in members.values()])
    ends, random = sizes.cumsum(), np.random.default_rng(seed)

    def resampled() -> np.ndarray:
        picked = random.integers(len(sizes), size=len(sizes))
        shifts = np.repeat(ends[picked] - sizes[picked].cumsum(), sizes[picked])
        return order[np.arange(len(shifts)) + shifts]

    values = np.array([statistic(resampled()) for _ in range(draws)], dtype=float)
    if len(sizes) < 2:
        values[:] = np.nan
    values = np.where(np.isnan(values).all(axis=0), np.inf, values)  # spares numpy's warning
    low, high = np.nanquantile(values, [0.025, 0.975], axis=0, method="nearest")
    return np.where(np.isinf(low), np.nan, low), np.where(np.isinf(high), np.nan, high)
