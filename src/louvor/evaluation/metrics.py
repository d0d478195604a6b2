"""The figures of a binary classifier, and their intervals."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from louvor.evaluation.intervals import cluster_bootstrap
from louvor.songs.labels import LABELS

_CALIBRATION_BINS = 10
_NEVER_CERTAIN = 1e-7


def confusion(truth: np.ndarray, predicted: np.ndarray, classes: int = 2) -> np.ndarray:
    """Counts with the true class in rows and the predicted one in columns."""
    return np.bincount(truth * classes + predicted, minlength=classes**2).reshape(classes, classes)


def class_scores(counts: np.ndarray) -> dict[str, np.ndarray]:
    """Each class's precision, recall and F1 from a confusion matrix; NaN where one is undefined."""
    right, said, were = counts.diagonal(), counts.sum(axis=0), counts.sum(axis=1)
    with np.errstate(invalid="ignore"):
        return {"precision": right / said, "recall": right / were, "f1": 2 * right / (said + were)}


def overall_scores(counts: np.ndarray) -> dict[str, float]:
    """Accuracy, and the mean F1 of the classes that occur."""
    return {"accuracy": counts.trace() / counts.sum(), "macro_f1": np.nanmean(class_scores(counts)["f1"])}


def calibration_error(labels: np.ndarray, p_worship: np.ndarray) -> float:
    """The mean gap between `p_worship` and the real share of worship, over ten bins of equal width."""
    bins = np.minimum(p_worship * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, weights=p_worship - labels)).sum() / len(labels))


def auc(labels: np.ndarray, p_worship: np.ndarray) -> float:
    """The share of pairs that are ranked right. scikit-learn's checks would take most of a bootstrap's time."""
    others, worship = np.sort(p_worship[labels == 0]), p_worship[labels == 1]
    below = sum(np.searchsorted(others, worship, side).sum() for side in ("left", "right")) / 2
    return below / (len(others) * len(worship)) if len(others) and len(worship) else math.nan


def binary_scores(labels: np.ndarray, p_worship: np.ndarray) -> dict[str, float]:
    """Every figure, for one sample of songs."""
    counts = confusion(labels, (p_worship >= 0.5).astype(int))
    p_truth = np.maximum(np.where(labels == 1, p_worship, 1 - p_worship), _NEVER_CERTAIN)
    return overall_scores(counts) | {
        "auc": auc(labels, p_worship),
        "log_loss": -np.log(p_truth).mean(),
        "calibration_error": calibration_error(labels, p_worship),
        **{f"{name}_{LABELS[i]}": values[i] for i in (1, 0) for name, values in class_scores(counts).items()},
    }


def with_intervals(scores: Any, authors: Sequence[Hashable | None]) -> dict[str, dict[str, float | None]]:
    """Each figure of `scores(rows)` on all the rows, with a 95% interval that resamples authors."""
    values = scores(np.arange(len(authors)))
    low, high = cluster_bootstrap(lambda rows: np.array(list(scores(rows).values())), authors)
    columns = zip(values.values(), low, high, strict=True)
    return {
        name: {
            key: None if np.isnan(x) else float(x)
            for key, x in zip(("value", "low", "high"), column, strict=True)
        }
        for name, column in zip(values, columns, strict=True)
    }
