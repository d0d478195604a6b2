"""The figures as an `evaluate` metric that needs no network. It stands apart, as that library is slow to import."""

from collections.abc import Sequence
from typing import Any

import datasets
import evaluate
import numpy as np

from louvor.evaluation.metrics import binary_scores, confusion, with_intervals


class WorshipMetrics(evaluate.Metric):
    """`compute(predictions=p_worship, references=labels, authors=names)` gives `metrics` and `confusion`."""

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="Figures of a worship classifier, with intervals that resample authors.",
            citation="",
            features=datasets.Features(
                predictions=datasets.Value("float64"), references=datasets.Value("int64")
            ),
        )

    def _compute(
        self,
        predictions: Sequence[float],
        references: Sequence[int],
        authors: Sequence[str | None] | None = None,
    ) -> dict[str, Any]:
        p_worship, labels = np.array(predictions), np.array(references)
        return {
            "metrics": with_intervals(
                lambda rows: binary_scores(labels[rows], p_worship[rows]), authors or [None] * len(labels)
            ),
            "confusion": confusion(labels, (p_worship >= 0.5).astype(int)).tolist(),
        }
