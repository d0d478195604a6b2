"""From outcomes to a study's rows: figures with intervals, and the paired difference from the best."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from louvor.evaluation.metrics import auc, confusion, overall_scores, with_intervals
from louvor.studies.experiments.sample import Sample
from louvor.studies.experiments.trials import Outcome

Row = dict[str, Any]


def rows_of(repeats: Sequence[Sequence[Outcome]]) -> list[Row]:
    """A row for each list of outcomes, which are one model's on the folds of one set of texts.

    A model that had seen some of those texts is never the best.
    """
    rows = [_row(outcomes) for outcomes in repeats]
    measured = [(row, outcomes) for row, outcomes in zip(rows, repeats, strict=True) if row["accuracy"]]
    if not measured:
        return rows
    best_row, best = max(measured, key=lambda pair: (not pair[0]["seen"], *_merit(pair[0])))
    best_row["best"] = True
    for row, outcomes in measured:
        if row is not best_row:
            gain = _right(outcomes) - _right(best)
            row |= with_intervals(
                lambda rows, gain=gain: {"difference": gain[rows].mean()}, _test(best).groups
            )
    return rows


def _merit(row: Row) -> list[float]:
    return [row[name]["value"] or 0 for name in ("accuracy", "auc") if row[name]]


def _test(outcomes: Sequence[Outcome]) -> Sample:
    tests = [outcome.trial.test for outcome in outcomes]
    songs, groups = [s for test in tests for s in test.songs], [g for test in tests for g in test.groups]
    return Sample(songs, groups, tests[0].classes)


def _scores(outcomes: Sequence[Outcome]) -> np.ndarray:
    return np.concatenate([np.asarray(outcome.scores) for outcome in outcomes], axis=1)


def _right(outcomes: Sequence[Outcome]) -> np.ndarray:
    """For each text, the share of the draws that got it right."""
    return (_scores(outcomes).argmax(axis=2) == _test(outcomes).labels).mean(axis=0)


def _figures(labels: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    classes = scores.shape[1]
    figures = overall_scores(confusion(labels, scores.argmax(axis=1), classes))
    return figures | ({"auc": auc(labels, scores[:, 1] - scores[:, 0])} if classes == 2 else {})


def _row(outcomes: Sequence[Outcome]) -> Row:
    trial = outcomes[0].trial
    row: Row = {"model": trial.spec.name, "setting": trial.setting, "best": False}
    row |= dict.fromkeys(
        ("accuracy", "macro_f1", "auc", "difference", "spread", "train_seconds", "per_second")
    )
    row["seen"] = None if outcomes[0].seen is None else sum(outcome.seen or 0 for outcome in outcomes)
    row["pretrained_on"] = sum(outcome.pretrained_on for outcome in outcomes)
    row["failure"] = next((outcome.failure for outcome in outcomes if outcome.failure), None)
    if row["failure"]:
        return row
    test, draws = _test(outcomes), _scores(outcomes)

    def mean_of_draws(rows: np.ndarray) -> dict[str, float]:
        each = [_figures(test.labels[rows], scores[rows]) for scores in draws]
        return {name: fmean(figures[name] for figures in each) for name in each[0]}

    row |= with_intervals(mean_of_draws, test.groups)
    runs = [_figures(o.trial.test.labels, scores) for o in outcomes for scores in np.asarray(o.scores)]
    if len(runs) > 1:
        spreads = {name: float(np.std([run[name] for run in runs], ddof=1)) for name in runs[0]}
        row["spread"] = {"runs": len(runs)} | {name: sd for name, sd in spreads.items() if not np.isnan(sd)}
    if trial.spec.kind != "trained":
        row["train_seconds"] = float(np.mean([outcome.train_seconds for outcome in outcomes]))
    row["per_second"] = len(test) / sum(outcome.test_seconds for outcome in outcomes)
    return row
