"""Pictures of a study's rows."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.ticker import NullLocator, PercentFormatter

from louvor.evaluation.plots import plot
from louvor.studies.experiments.figures import Row

_MARKERS = "os^D"
_LONGEST_NAME = 23


def plot_accuracy(path: Path, rows: Sequence[Row], title: str) -> None:
    """Draw each row's accuracy with its interval, the best on top."""
    rows = sorted((row for row in rows if row["accuracy"]), key=lambda row: row["accuracy"]["value"])
    with plot(path, title, "accuracy, with its 95% interval", "", (7, 1.5 + 0.25 * len(rows))) as axes:
        for place, row in enumerate(rows):
            axes.plot([row["accuracy"]["low"], row["accuracy"]["high"]], [place] * 2, color="C0")
            axes.plot(row["accuracy"]["value"], place, "o", color="C0")
        names = (", ".join([_short(row["model"]), *map(str, row["setting"].values())]) for row in rows)
        axes.set_yticks(range(len(rows)), list(names))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x", alpha=0.3)


def plot_curves(path: Path, rows: Sequence[Row], setting: str, chance: float | None = None) -> None:
    """Draw each model's accuracy against one setting."""
    lines: dict[str, list[tuple[int, float]]] = {}
    for row in (row for row in rows if row["accuracy"]):
        lines.setdefault(row["model"], []).append((row["setting"][setting], row["accuracy"]["value"]))
    name = setting.replace("_", " ")
    with plot(path, f"Accuracy by {name}", name, "accuracy", (7.5, 4.5)) as axes:
        for index, (model, points) in enumerate(lines.items()):
            style = {"color": f"C{index // 4}", "marker": _MARKERS[index % 4]} if len(lines) > 8 else {}
            axes.plot(*zip(*points, strict=True), label=_short(model), **{"marker": "o"} | style)
        if chance:
            axes.axhline(chance, linestyle=":", color="grey", label="chance")
        sizes = sorted({row["setting"][setting] for row in rows})
        axes.set_xscale("log")
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.xaxis.set_minor_locator(NullLocator())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
        axes.figure.legend(loc="outside right upper")


def plot_bars(path: Path, values: Mapping[str, float], title: str, measure: str) -> None:
    """Draw a share for each name, the highest on top."""
    names = sorted(values, key=values.__getitem__)
    with plot(path, title, measure, "", (6.5, 1.5 + 0.25 * len(names))) as axes:
        axes.barh(range(len(names)), [values[name] for name in names])
        axes.set_yticks(range(len(names)), names)
        axes.set_xlim(0, 1)


def plot_lengths(path: Path, lengths: Mapping[str, np.ndarray], marks: Sequence[int]) -> None:
    """Draw the share of songs that fit in each number of tokens."""
    with plot(path, "Length of the songs", "tokens", "songs that fit", (6, 4)) as axes:
        for name, counts in lengths.items():
            axes.ecdf(counts, label=name)
        axes.set_xticks([0, *marks])
        axes.set_xlim(0, 1.5 * max(marks))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")


def _short(model: str) -> str:
    kind, colon, source = model.partition(":")
    name = Path(source).name
    return kind + colon + (name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…")
