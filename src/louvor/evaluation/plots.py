"""Pictures of an evaluation: the ROC curve, the confusion matrix and the training loss."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from sklearn.metrics import roc_curve

from louvor.storage import atomic_file


@contextmanager
def plot(path: Path, title: str, x: str, y: str, size: tuple[float, float] = (5, 4)) -> Iterator[Any]:
    """Yield axes to draw on, and then save them."""
    with rc_context({"text.parse_math": False}):  # a name with two dollar signs stays text
        figure = Figure(figsize=size, dpi=130, layout="constrained")
        axes = figure.subplots()
        axes.set(title=title, xlabel=x, ylabel=y)
        yield axes
        with atomic_file(path) as draft:
            figure.savefig(draft)


def plot_roc(path: Path, labels: np.ndarray, p_worship: np.ndarray, auc: float, caption: str) -> None:
    """Draw the ROC curve."""
    with plot(path, f"ROC curve, {caption}", "other songs called worship", "worship songs found") as axes:
        axes.plot(*roc_curve(labels, p_worship)[:2], label=f"model (AUC {auc:.3f})")
        axes.plot([0, 1], [0, 1], ":", color="grey", label="chance")
        axes.legend(loc="lower right")


def plot_confusion(path: Path, counts: Any, names: Sequence[str], caption: str) -> None:
    """Draw a confusion matrix that has the true class in rows."""
    side = max(4, min(20, 2.5 + 0.4 * len(names)))
    slanted = {"rotation": 60, "ha": "right", "rotation_mode": "anchor"} if len(names) > 3 else {}
    with plot(path, f"Confusion matrix, {caption}", "predicted", "label", (side + 1, side)) as axes:
        axes.imshow(counts, cmap="Blues", vmin=0)
        axes.set_xticks(range(len(names)), names, **slanted)
        axes.set_yticks(range(len(names)), names)
        dark = np.max(counts) / 2
        for (row, column), count in np.ndenumerate(counts if len(names) <= 40 else [[]]):
            colour = "white" if count > dark else "black"
            axes.text(column, row, f"{count:,}", ha="center", va="center", color=colour)


def plot_loss(path: Path, history: Sequence[Mapping[str, float]]) -> None:
    """Draw a run's training and validation loss, and ring the checkpoint that was kept."""
    with plot(path, "Loss during training", "step", "loss") as axes:
        steps = [point["step"] for point in history]
        for side in ("train", "validation"):
            axes.plot(steps, [point[f"{side}_loss"] for point in history], marker=".", label=side)
        best = min(history, key=lambda point: point["validation_loss"])
        axes.plot(best["step"], best["validation_loss"], "ko", markersize=10, fillstyle="none", label="kept")
        axes.legend()
