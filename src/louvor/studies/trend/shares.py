"""The share of worship in each period, with an interval that allows for an author's songs being alike.

The interval is Wilson's, on fewer songs than were counted: how many fewer follows from how much of the
period each author holds, and from how alike an author's songs are. That likeness is measured over all
periods together, because a decade that one author fills can't show it.
"""

from dataclasses import dataclass

import numpy as np

from louvor.studies.trend.sample import Sample, effective_number, t_quantile


@dataclass(frozen=True)
class Share:
    """A fraction of `n` songs, from 0 to 1, with its 95% interval."""

    n: int
    share: float
    low: float
    high: float


def shares(sample: Sample, groups: np.ndarray, by_author: bool = True) -> dict[int, Share]:
    """The share of worship for each value in `groups`. Without `by_author`, songs count as independent."""
    keys, group, n = np.unique(groups, return_inverse=True, return_counts=True)
    share = np.clip(np.bincount(group, sample.value) / n, 0, 1)
    predicted = np.bincount(group, sample.predicted) / n
    likeness, freedom = _likeness(sample, group) if by_author and sample.grouped else (0.0, np.inf)
    worth = n / (1 + (n - 1) * likeness)

    def excess(p: float) -> np.ndarray:
        """Below zero where a true share of `p` agrees with what was seen."""
        sampling = (p * (1 - p) + predicted * sample.rates.noise(p)) / worth
        doubt = sample.rates.variance(predicted * p, predicted * (1 - p))
        return (share - p) ** 2 - t_quantile(freedom) ** 2 * sampling - t_quantile(np.inf) ** 2 * doubt

    # `excess` is a parabola in p, so three points fix it, and its roots are the interval's ends.
    c, a = excess(0), (excess(1) + excess(-1)) / 2 - excess(0)
    b = excess(1) - a - c
    reach = np.sqrt(np.maximum(b * b - 4 * a * c, 0))
    low, high = np.clip((-b - reach) / (2 * a), 0, share), np.clip((-b + reach) / (2 * a), share, 1)
    columns = (column.tolist() for column in (keys, n, share, low, high))
    return {key: Share(*row) for key, *row in zip(*columns, strict=True)}


def _likeness(sample: Sample, group: np.ndarray) -> tuple[np.ndarray, float]:
    """The correlation of two songs drawn from each period, and the degrees of freedom behind it."""
    periods = group.max() + 1
    group, value = group[sample.named], sample.value[sample.named]
    cells, cell, size = np.unique(
        sample.author[sample.named] * periods + group, return_inverse=True, return_counts=True
    )
    author, period = np.divmod(cells, periods)
    n = np.bincount(group, minlength=periods)
    if len(cells) == len(value):  # no author has two songs in a period
        return np.zeros(periods), np.inf

    # Songs with no author are taken to share authors as often as the other songs of their period do.
    pairs, same = n * (n - 1.0), np.bincount(period, size * (size - 1.0), periods)
    same_author = np.divide(same, pairs, out=np.full(periods, same.sum() / pairs.sum()), where=pairs > 0)

    contrasts = len(cells) - np.count_nonzero(n)
    if not contrasts:  # no period has two authors to compare, so assume the worst
        return same_author, np.inf

    # One-way analysis of variance, of authors within periods.
    cell_mean = np.bincount(cell, value) / size
    period_mean = np.bincount(group, value, periods) / np.maximum(n, 1)
    between = size @ (cell_mean - period_mean[period]) ** 2 / contrasts
    within = ((value - cell_mean[cell]) ** 2).sum() / (len(value) - len(cells))
    rest = 1 - size / n[period]
    total = between + (size @ rest / contrasts - 1) * within
    correlation = max((between - within) / total, 0.0) if total > 0 else 0.0
    weights = np.bincount(author, (1 + (size - 1) * correlation) * rest)
    return correlation * same_author, min(effective_number(weights), sample.authors - 1, int(contrasts))
