"""Correcting predicted labels for the classifier's error on held-out songs (Rogan and Gladen)."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from louvor.errors import InputError, first_line
from louvor.inference.model_files import EVALUATION, FORMAT
from louvor.storage import read_json

_Z = 1.96
_LEAST_CONTRAST = 0.2  # below this the correction would multiply the noise more than five times


@dataclass(frozen=True)
class ErrorRates:
    """How often a model says worship when a song is (`hit`) and when it is not (`false_alarm`)."""

    hit: float = 1.0
    false_alarm: float = 0.0
    hit_variance: float = 0.0
    false_alarm_variance: float = 0.0
    songs: int = 0

    @property
    def contrast(self) -> float:
        """The part of a true difference between two shares that shows in the predictions."""
        return self.hit - self.false_alarm

    @property
    def usable(self) -> bool:
        """Whether the model is known to be good enough for a correction to mean something."""
        return self.contrast - _Z * (self.hit_variance + self.false_alarm_variance) ** 0.5 > _LEAST_CONTRAST

    def correct(self, predicted: np.ndarray) -> np.ndarray:
        """Values whose mean is the true share. One alone lies a little outside 0 to 1."""
        return (predicted - self.false_alarm) / self.contrast

    def variance(self, on_worship: Any, on_other: Any) -> Any:
        """What doubt about the rates adds to an estimate that puts these weights on predicted songs."""
        return (
            on_worship**2 * self.hit_variance + on_other**2 * self.false_alarm_variance
        ) / self.contrast**2

    def noise(self, share: Any) -> Any:
        """What the model's mistakes add to the variance of one corrected value."""
        on_worship, on_other = self.hit * (1 - self.hit), self.false_alarm * (1 - self.false_alarm)
        return (share * on_worship + (1 - share) * on_other) / self.contrast**2


def held_out_rates(folder: Path) -> ErrorRates | None:
    """The rates in a model's evaluation, or None unless it was made on held-out songs of both labels."""
    path = folder / EVALUATION
    if not path.is_file():
        return None
    try:
        evaluation = read_json(path)
        if evaluation["format"] > FORMAT:
            raise InputError(f"a newer louvor wrote {path}; upgrade to use it")
        if evaluation["held_out"] is not True:
            return None
        (tn, fp), (fn, tp) = evaluation["confusion"]
        if min(tn + fp, fn + tp) <= 0:
            return None
        metrics = evaluation.get("metrics", {})
        return ErrorRates(
            hit=tp / (fn + tp),
            false_alarm=fp / (tn + fp),
            hit_variance=_rate_variance(tp, fn, metrics.get("recall_worship")),
            false_alarm_variance=_rate_variance(tn, fp, metrics.get("recall_not_worship")),
            songs=tn + fp + fn + tp,
        )
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged: {first_line(error)}") from error


def _rate_variance(right: int, wrong: int, recall: dict[str, float | None] | None) -> float:
    # Two more of each (Agresti and Coull), so that no mistakes in a small test does not read as certainty.
    variance = (right + 2) * (wrong + 2) / (right + wrong + 4) ** 3
    low, high = (recall or {}).get("low"), (recall or {}).get("high")
    if low is None or high is None:
        return variance
    return max(variance, ((high - low) / (2 * _Z)) ** 2)  # this interval allows for the test's authors
