"""Comparing worship classifiers on a built corpus: a table, learning curves, folds and a grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from louvor.corpus.duplicates import close_pairs
from louvor.corpus.entry import TEST, TRAIN, VALIDATION
from louvor.corpus.splits import grouped_folds, linked_groups
from louvor.corpus.store import load_split
from louvor.errors import InputError, UsageError
from louvor.inference import seen
from louvor.studies.experiments import plots
from louvor.studies.experiments.catalogue import TUNED, Spec
from louvor.studies.experiments.figures import rows_of
from louvor.studies.experiments.report import Report
from louvor.studies.experiments.sample import Sample
from louvor.studies.experiments.trials import Outcome, Trial

_CURVE = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
_INTERVALS = "Brackets hold 95% intervals that resample authors."


@dataclass(frozen=True)
class Comparison:
    """The models, the songs, and `run`, which turns trials into outcomes."""

    specs: Sequence[Spec]
    train: Sample
    validation: Sample
    test: Sample
    split: str
    run: Callable[[Sequence[Trial]], list[Outcome]]
    seed: int

    @classmethod
    def of(
        cls,
        corpus: Path,
        specs: Sequence[Spec],
        run: Callable[[Sequence[Trial]], list[Outcome]],
        split: str = TEST,
        train_size: int | None = None,
        seed: int = 0,
        reported: bool = True,
    ) -> Comparison:
        """A comparison that learns from `train_size` songs of the train split, and measures on `split`.

        As in `evaluate`, a stray version of a training song is left out of figures that are `reported`.
        """
        train, validation, test = (
            Sample.by_author(load_split(corpus, s)) for s in (TRAIN, VALIDATION, split)
        )
        if reported:
            covers = seen.strays(seen.among(seen.sketches(train.texts), seen.sketches(test.texts)))
            test = test.take(np.flatnonzero(~covers))
        return cls(specs, train.draw(train_size or len(train), seed), validation, test, split, run, seed)

    def table(self) -> Report:
        """Each model once."""
        trials = [Trial(spec, self.train, self.validation, self.test) for spec in self.specs]
        report = self._report("table", f"Trained on {len(self.train):,} songs", trials)
        report.plots["table"] = partial(
            plots.plot_accuracy, rows=report.rows, title=f"The {self.split} split"
        )
        return report

    def curve(self, sizes: Sequence[int] = ()) -> Report:
        """Each model on more and more of the training songs."""
        self._refuse_trained("a learning curve")
        most = len(self.train)
        sizes = sorted({min(size, most) for size in sizes or [*(s for s in _CURVE if s < most / 1.5), most]})
        samples = [self.train.draw(size, self.seed) for size in sizes]
        trials = [
            Trial(spec, train, self.validation, self.test, {"training_songs": len(train)})
            for spec in self.specs
            for train in samples
        ]
        report = self._report("curve", "Trained on nested draws of the train split", trials)
        report.plots["curve"] = partial(plots.plot_curves, rows=report.rows, setting="training_songs")
        return report

    def grid(self, rates: Sequence[float], lengths: Sequence[int]) -> Report:
        """Each encoder at each learning rate and window. This chooses, so it never sees the test split."""
        if others := [spec.name for spec in self.specs if spec.kind not in TUNED]:
            raise UsageError(f"a grid is for encoder and lora models, not {others[0]}")
        points = [{"learning_rate": rate, "max_length": length} for rate in rates for length in lengths]
        trials = [
            Trial(
                replace(spec, tuning=spec.tuning | point), self.train, self.validation, self.validation, point
            )
            for spec in self.specs
            for point in points
        ]
        chosen_on = replace(self, test=self.validation, split=VALIDATION)
        report = chosen_on._report("grid", f"Trained on {len(self.train):,} songs", trials)
        report.plots["grid"] = partial(plots.plot_accuracy, rows=report.rows, title="The validation split")
        return report

    def folds(self, count: int) -> Report:
        """Cross-validation within the train split. A fold's models see neither its authors nor its covers."""
        self._refuse_trained("cross-validation")
        close = linked_groups([None] * len(self.train), close_pairs(self.train.texts))
        authors = linked_groups(self.train.groups)
        if len(folds := grouped_folds(authors, close, self.train.labels, count)) < count:
            raise InputError(f"the train split has too few authors for {count} folds; try --folds 2")
        sides = [(self.train.take(train), self.validation, self.train.take(held)) for train, held in folds]
        outcomes = self.run([Trial(spec, *fold) for spec in self.specs for fold in sides])
        rows = rows_of([outcomes[start : start + count] for start in range(0, len(outcomes), count)])
        learned = np.mean([len(train) for train, _ in folds])
        about = f"{count} folds by author of {len(self.train):,} songs, each trained on about {learned:,.0f}."
        draw = partial(plots.plot_accuracy, rows=rows, title=f"{count} folds by author")
        return Report("folds", f"{about} {_INTERVALS}", rows, plots={"folds": draw})

    def _report(self, study: str, trained: str, trials: Sequence[Trial]) -> Report:
        about = f"{trained}; measured on the {len(self.test):,} of the {self.split} split. {_INTERVALS}"
        facts = {"split": self.split, "train_songs": len(self.train), "songs": len(self.test)}
        return Report(study, about, rows_of([[outcome] for outcome in self.run(trials)]), facts)

    def _refuse_trained(self, study: str) -> None:
        if trained := [spec.name for spec in self.specs if spec.kind == "trained"]:
            raise UsageError(f"{study} trains its models, and {trained[0]} is already trained")
