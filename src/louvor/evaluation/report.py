"""An evaluation as text and as files."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from louvor.inference.model_files import EVALUATION, RUN
from louvor.songs.labels import LABELS
from louvor.storage import read_json, write_json

if TYPE_CHECKING:
    from louvor.evaluation.assess import Assessment

_NOT_SHARES = ("auc", "log_loss", "calibration_error")


def standing(figures: Mapping[str, Any]) -> str:
    """Whether the figures are held-out, and if not, why."""
    if figures["held_out"] is None:
        return "Not known to be held-out: the model keeps no record of the songs that it trained on."
    if figures["held_out"]:
        aside = f" Set aside, as versions of songs that it saw: {figures['set_aside']:,} more."
        return f"Held-out: the model saw none of these songs.{aside if figures['set_aside'] else ''}"
    trained, selected = figures["seen"]["trained"], figures["seen"]["selected"]
    uses = [
        f"{use} {count:,}" for use, count in (("trained on", trained), ("was chosen on", selected)) if count
    ]
    share = f"{' and '.join(uses)} of these {figures['songs']:,} songs"
    return f"NOT held-out: the model {share}, so these figures flatter it."


def as_text(figures: Mapping[str, Any]) -> str:
    """The figures as a readable table."""
    rows = {name: interval_text(value, name not in _NOT_SHARES) for name, value in figures["metrics"].items()}
    rows |= {f"theme {name}": interval_text(value) for name, value in (figures["theme"] or {}).items()}
    rows["marked unsure"] = f"{figures['unsure']['share']:.1%}"
    rows["accuracy on the rest"] = interval_text(
        {"value": figures["unsure"]["accuracy_on_rest"], "low": None}
    )
    if baseline := figures["baseline"]:
        rows[f"{baseline['name']} accuracy"] = interval_text(baseline["metrics"]["accuracy"])
        rows["paired gain over it"] = interval_text(baseline["difference"])
    skipped = (
        f"; {figures['skipped']:,} more had no label or could not be judged" if figures["skipped"] else ""
    )
    lines = [
        f"{figures['songs']:,} songs by {figures['authors']:,} known authors{skipped}.",
        standing(figures),
        "",
    ]
    lines += [f"{name.replace('_', ' '):<30}{value}" for name, value in rows.items()]
    lines += [
        "In brackets: 95% intervals that resample authors.",
        "",
        f"{'label / predicted':<20}{LABELS[0]:>12}{LABELS[1]:>12}",
    ]
    lines += [
        f"{name:<20}{row[0]:>12,}{row[1]:>12,}"
        for name, row in zip(LABELS, figures["confusion"], strict=True)
    ]
    return "\n".join(lines)


def write_files(folder: Path, assessment: Assessment, model: Path) -> None:
    """Save the figures as JSON, with the plots that the songs and the model's record allow."""
    from louvor.evaluation import plots

    figures = assessment.figures
    caption = {True: "held-out", False: "NOT held-out", None: "not known to be held-out"}[figures["held_out"]]
    write_json(folder / EVALUATION, figures)
    plots.plot_confusion(
        folder / "confusion.png", figures["confusion"], [n.replace("_", " ") for n in LABELS], caption
    )
    for earlier in ("roc.png", "loss.png"):
        (folder / earlier).unlink(missing_ok=True)
    if (auc := figures["metrics"]["auc"]["value"]) is not None:
        plots.plot_roc(folder / "roc.png", assessment.labels, assessment.p_worship, auc, caption)
    if (model / RUN).exists():
        plots.plot_loss(folder / "loss.png", read_json(model / RUN)["history"])


def interval_text(figure: Mapping[str, float | None], share: bool = True) -> str:
    """A figure with its bounds, in percent if it is a share."""
    form = ".1%" if share else ".3f"
    if figure["value"] is None:
        return "undefined"
    bounds = "" if figure["low"] is None else f" [{figure['low']:{form}}, {figure['high']:{form}}]"
    return f"{figure['value']:{form}}{bounds}"
