"""A model's card, filled from its training and evaluation records."""

import math
from pathlib import Path
from typing import Any

from louvor.corpus.sources import URLS
from louvor.errors import InputError, first_line
from louvor.hub.paths import without_paths
from louvor.hub.rendering import PROJECT_LICENSE, render
from louvor.inference.model_files import BUNDLED, EVALUATION, ONNX, RUN, THEME_HEAD, ModelInfo
from louvor.inference.seen import SEEN
from louvor.storage import read_json
from louvor.training.settings import RECIPES, TrainSettings

_PUBLIC_SOURCES = {*URLS, "secular"}
# For each metric: the Hub's type for it, its name, and the format of its values.
_METRICS = {
    "accuracy": ("accuracy", "Accuracy", ".1%"),
    "macro_f1": ("f1", "Macro F1", ".1%"),
    "auc": ("roc_auc", "ROC AUC", ".3f"),
    "log_loss": ("log_loss", "Log loss", ".3f"),
    "calibration_error": ("calibration_error", "Calibration error", ".3f"),
    **{
        f"{kind}_{label}": (kind, f"{kind.capitalize()}, {label.replace('_', ' ')}", ".1%")
        for label in ("worship", "not_worship")
        for kind in ("precision", "recall", "f1")
    },
}


def model_card(folder: Path, repo: str | None = None, license: str | None = None) -> str:
    """The card of the model in `folder`, as it reads there or in the Hub repository `repo`."""
    try:
        run = without_paths(read_json(folder / RUN))
        scores = without_paths(read_json(folder / EVALUATION)) if (folder / EVALUATION).is_file() else None
        return _render(folder, run, scores, repo, license)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"the records of the model {folder} are damaged: {first_line(error)}") from error


def _render(
    folder: Path, run: dict[str, Any], scores: dict[str, Any] | None, repo: str | None, license: str | None
) -> str:
    bundled = folder.resolve() == BUNDLED.resolve()
    name = repo.rpartition("/")[2] if repo else "louvor"
    classifies = run["kind"] != "pretrain"
    base = run["settings"].get("base")
    metadata = {
        "language": ["pt"],
        "license": license or (PROJECT_LICENSE if bundled else None),
        "library_name": "transformers",
        "pipeline_tag": "text-classification" if classifies else "fill-mask",
        "tags": ["louvor", "lyrics", "worship"],
        "base_model": base if base and _is_on_hub(base) else None,
        "model-index": _model_index(name, scores) if scores and scores["held_out"] else None,
    }
    return render(
        "model.md.jinja" if classifies else "encoder.md.jinja",
        folder,
        metadata,
        name=name,
        repo=repo,
        bundled=bundled,
        run=run,
        base=base,
        config=read_json(folder / "config.json"),
        info=ModelInfo.read(folder),
        public=_PUBLIC_SOURCES.intersection(run.get("sources", ())),
        scores=scores,
        metrics=_METRICS,
        has_onnx=(folder / ONNX).is_file(),
        has_themes=(folder / THEME_HEAD).is_file(),
        has_seen=(folder / SEEN).is_file(),
        has_adapter=(folder / "adapter").is_dir(),
    )


def _is_on_hub(base: str) -> bool:
    """Whether `base` is known to be a Hub id. Its shape can't tell: `models/large` may be a folder."""
    from huggingface_hub import try_to_load_from_cache

    if base in (TrainSettings.base, RECIPES["thesis"]["base"]):
        return True
    try:
        return isinstance(try_to_load_from_cache(base, "config.json"), str)
    except ValueError:  # not even shaped like an id
        return False


def _model_index(name: str, scores: dict[str, Any]) -> list[dict[str, Any]]:
    dataset = {"type": "louvor-corpus", "name": "Lyrics labelled as worship or not"}
    if scores["split"]:
        dataset["split"] = scores["split"]
    results = [
        {"type": kind, "name": title, "value": round(value, 4)}
        for metric, (kind, title, _) in _METRICS.items()
        if (value := (scores["metrics"].get(metric) or {}).get("value")) is not None and math.isfinite(value)
    ]
    task = {"type": "text-classification"}
    return [{"name": name, "results": [{"task": task, "dataset": dataset, "metrics": results}]}]
