"""Accuracy against texts per author, and the best model's confusions."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from louvor.errors import InputError, UsageError
from louvor.evaluation.metrics import class_scores, confusion
from louvor.evaluation.plots import plot_confusion
from louvor.studies.authorship.texts import FEWEST_TEXTS, Pool
from louvor.studies.experiments import plots
from louvor.studies.experiments.catalogue import NEURAL, WORSHIP_ONLY, Spec
from louvor.studies.experiments.figures import rows_of
from louvor.studies.experiments.report import Report, table
from louvor.studies.experiments.sample import Sample
from louvor.studies.experiments.trials import Outcome, Trial

_SIZES = (10, 20, 50, 100, 200, 500, 1000)  # Frediani's, and two for smaller corpora
_STOPPING_ONE_IN = 10


def sizes_for(pool: Pool, asked: Sequence[int] = ()) -> list[int]:
    """The numbers of texts per author to try."""
    if asked and not FEWEST_TEXTS <= min(asked) <= max(asked) <= pool.most:
        raise UsageError(
            f"these {len(pool.names)} authors allow sizes from {FEWEST_TEXTS} to {pool.most:,};"
            " fewer --authors may allow more"
        )
    most = min(pool.most, _SIZES[-1])
    return sorted(set(asked)) or [*(size for size in _SIZES if size < most / 1.2), most]


def study(
    pool: Pool,
    specs: Sequence[Spec],
    sizes: Sequence[int],
    unit: str,
    run: Callable[[Sequence[Trial]], list[Outcome]],
) -> Report:
    """Try each model at each size. `unit` says what a text is."""
    if unfit := [spec.name for spec in specs if spec.kind in WORSHIP_ONLY]:
        raise UsageError(f"{unfit[0]} tells worship, not authors")
    trials = []
    for size in sizes:
        train, test = pool.samples(size)
        trials += [
            Trial(spec, *_with_stopping(train, spec), test, {"texts_per_author": size}) for spec in specs
        ]
    outcomes = run(trials)
    by_size = [outcomes[start : start + len(specs)] for start in range(0, len(outcomes), len(specs))]
    rows = [row for some in by_size for row in rows_of([[outcome] for outcome in some])]
    largest = zip(rows[-len(specs) :], by_size[-1], strict=True)
    if not (best := next((outcome for row, outcome in largest if row["best"]), None)):
        raise InputError(f"{rows[-1]['model']}: {rows[-1]['failure']}")

    names, chance, model = pool.names, 1 / len(pool.names), best.trial.spec.name
    counts = confusion(best.trial.test.labels, np.asarray(best.scores)[0].argmax(axis=1), len(names))
    f1 = dict(zip(names, class_scores(counts)["f1"].tolist(), strict=True))
    others = np.where(np.eye(len(names)), 0, counts)
    by_author = [
        {
            "author": name,
            "F1": f"{f1[name]:.2f}",
            "most often taken for": names[row.argmax()] if row.any() else "",
        }
        for name, row in zip(names, others, strict=True)
    ]
    return Report(
        f"authorship-{unit}",
        f"{len(names)} authors, by their {unit}; chance is {chance:.1%}. 70% of the texts train and 30% test."
        " Brackets hold 95% intervals that resample songs.",
        rows,
        {
            "unit": unit,
            "authors": names,
            "chance": chance,
            "best": model,
            "confusion": counts.tolist(),
            "f1": f1,
        },
        [f"By author, for {model} on {sizes[-1]:,} texts each:", table(by_author)],
        {
            f"{unit}-accuracy": partial(
                plots.plot_curves, rows=rows, setting="texts_per_author", chance=chance
            ),
            f"{unit}-confusion": partial(plot_confusion, counts=counts, names=names, caption=model),
            f"{unit}-f1": partial(plots.plot_bars, values=f1, title=f"F1 by author, {model}", measure="F1"),
        },
    )


def _with_stopping(train: Sample, spec: Spec) -> tuple[Sample, Sample]:
    """The texts to learn from, and for a network a tenth of their songs set aside to stop on."""
    songs = list(dict.fromkeys(train.groups))
    aside = set(songs[1::_STOPPING_ONE_IN] if spec.kind in NEURAL else ())
    held = np.array([group in aside for group in train.groups])
    return train.take(np.flatnonzero(~held)), train.take(np.flatnonzero(held))
