"""Making a model's probabilities mean what they say, and choosing which calls are too close."""

import numpy as np
from scipy.optimize import minimize_scalar

SURE_ACCURACY = 0.975
MOST_UNSURE = 0.15
LEAST_CONFIDENCE = 0.6  # however well validation went, a closer call than this is unsure


def fit_scale(log_odds: np.ndarray, labels: np.ndarray) -> float:
    """The factor on the log-odds that minimises log loss: the inverse of a temperature."""
    # Platt's smoothing keeps a small, perfectly separated validation set from asking for certainty.
    right = (len(labels) + 1) / (len(labels) + 2)
    margins = np.where(labels == 1, log_odds, -log_odds)

    def loss(scale: float) -> np.floating:
        return np.mean(
            right * np.logaddexp(0, -scale * margins) + (1 - right) * np.logaddexp(0, scale * margins)
        )

    return float(minimize_scalar(loss, bounds=(0.2, 5), method="bounded").x)


def unsure_threshold(p_worship: np.ndarray, labels: np.ndarray) -> float:
    """The lowest confidence from which answers reach `SURE_ACCURACY`, marking at most `MOST_UNSURE` of the songs."""
    confidence = np.maximum(p_worship, 1 - p_worship)
    order = np.argsort(confidence)
    right = ((p_worship >= 0.5) == labels)[order]
    most = int(MOST_UNSURE * len(labels))
    marked = next((count for count in range(most) if right[count:].mean() >= SURE_ACCURACY), most)
    return max(LEAST_CONFIDENCE, float(confidence[order[marked]]))
