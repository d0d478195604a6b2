"""Training and testing one model once, with the result kept on disk so that a study can resume."""

import hashlib
import json
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from louvor import __version__
from louvor.errors import InputError
from louvor.inference import seen
from louvor.inference.model_files import INFO, fingerprint, locate
from louvor.songs.labels import LABELS
from louvor.storage import read_json, write_json
from louvor.studies.experiments.catalogue import Spec
from louvor.studies.experiments.sample import Sample


@dataclass(frozen=True)
class Trial:
    """A model, what it learns from, and what it is measured on. `setting` says how it differs from others."""

    spec: Spec
    train: Sample
    validation: Sample
    test: Sample
    setting: dict[str, Any] = field(default_factory=dict)

    def key(self) -> str:
        """A checksum of all that the result depends on."""
        weights = self.spec.start and fingerprint(Path(self.spec.start))
        sides = [side.digest for side in (self.train, self.validation, self.test)]
        text = json.dumps([__version__, asdict(self.spec), weights, sides], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:24]


@dataclass
class Outcome:
    """A trial's scores by draw, text and class, and its first draw's times; or why it could not be run."""

    trial: Trial
    scores: np.ndarray | None = None
    train_seconds: float = 0
    test_seconds: float = 0
    # Test texts that the starting model saw with their labels (None if it won't say), and as raw text.
    seen: int | None = 0
    pretrained_on: int = 0
    failure: str | None = None


def run(trials: Sequence[Trial], kept: Path, fresh: bool = False) -> list[Outcome]:
    """Each trial's outcome. One that is in the folder `kept` is read from there, unless `fresh`."""
    for trial in trials:
        trial.spec.maker()  # a missing library stops the study now, and not hours in
    outcomes = []
    with tqdm(trials, unit="model") as bar:
        for trial in bar:
            bar.set_description(trial.spec.name)
            path = kept / f"{trial.key()}.json"
            try:
                if fresh or not path.is_file():
                    write_json(path, _measure(trial), compact=True)
            except InputError as error:
                outcomes.append(Outcome(trial, failure=str(error)))
                continue
            saved = read_json(path)
            outcomes.append(Outcome(trial, **saved | {"scores": np.array(saved["scores"])}))
    return outcomes


def _measure(trial: Trial) -> dict[str, Any]:
    if len(set(trial.train.labels)) < len(trial.train.classes):
        raise InputError("its training texts lack a class")
    model, scores, seconds = trial.spec.build(), [], []
    for draw in range(trial.spec.draws):
        began = time.perf_counter()
        model.fit(trial.train, trial.validation, draw)
        fitted = time.perf_counter()
        scores.append(model.scores(trial.test.texts).tolist())
        seconds.append({"train_seconds": fitted - began, "test_seconds": time.perf_counter() - fitted})
    return {"scores": scores, **seconds[0], **_exposure(trial)}


def _exposure(trial: Trial) -> dict[str, int | None]:
    if not trial.spec.start:
        return {}
    trained = trial.spec.kind == "trained"
    folder = locate(trial.spec.start) if trained else Path(trial.spec.start)
    if (overlap := seen.count_seen(folder, trial.test.texts)) is None:
        return {"seen": None if trained else 0}
    if (folder / INFO).exists() and trial.test.classes == LABELS:
        return {"seen": max(overlap.values())}
    return {"pretrained_on": overlap[seen.TRAINED]}
