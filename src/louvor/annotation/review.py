"""Ranking labels by how likely they are to be wrong. Nothing here changes a label."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from louvor.annotation.ordering import QUEUE_COLUMN
from louvor.corpus.duplicates import Pair, close_pairs
from louvor.corpus.entry import Entry
from louvor.corpus.splits import grouped_folds, linked_groups
from louvor.errors import InputError
from louvor.evaluation.baseline import tfidf
from louvor.songs.authors import author_keys
from louvor.songs.labels import LABELS

FOLDS = 5
FEWEST_OF_A_LABEL = 5
_VERSION_WEIGHT = 2.0  # log-odds: a song's other versions count like a judge who is right 88% of the time


@dataclass(frozen=True, slots=True)
class Suspect:
    """A labelled song, the verdict of a model that never saw it, and its versions with the other label.

    `suspicion`, from 0 to 1, is for ranking: it is no calibrated probability.
    """

    song: Entry
    p_worship: float
    suspicion: float
    disagreeing: tuple[str, ...]

    def row(self) -> dict[str, Any]:
        """The song as a row of the queue that `louvor annotate` reads."""
        song = self.song
        reasons = ["the model disagrees"] if (self.p_worship > 0.5) != song.label else []
        if self.disagreeing:
            reasons.append(f"a version has the other label: {', '.join(self.disagreeing[:3])}")
        return {
            "id": song.id,
            "title": song.title,
            "author": song.author,
            "year": song.year,
            "label": LABELS[song.label or 0],
            "p_worship": round(self.p_worship, 4),
            QUEUE_COLUMN: round(self.suspicion, 4),
            "reason": "; ".join(reasons),
            "text": song.text,
        }


def rank(songs: Sequence[Entry], notes: list[str] | None = None) -> list[Suspect]:
    """Every song, the most suspect label first. The songs are labelled and cleaned. Caveats join `notes`."""
    labels = np.array([song.label for song in songs], dtype=int)
    if np.bincount(labels, minlength=2).min() < FEWEST_OF_A_LABEL:
        raise InputError(f"a review needs at least {FEWEST_OF_A_LABEL} songs with each of the two labels")
    pairs = close_pairs([song.text for song in songs])
    log_odds = _out_of_fold(songs, labels, pairs, [] if notes is None else notes)

    versions = _versions(pair for pair in pairs if pair.same_song)
    sides = 2 * labels - 1
    lean = [sides[versions[row]].mean() if row in versions else 0 for row in range(len(songs))]
    against = -sides * (log_odds + _VERSION_WEIGHT * np.array(lean))
    return [
        Suspect(
            songs[row],
            float(expit(log_odds[row])),
            float(expit(against[row])),
            tuple(songs[other].id for other in versions.get(row, ()) if labels[other] != labels[row]),
        )
        for row in np.argsort(-against, kind="stable").tolist()
    ]


def _versions(pairs: Iterable[Pair]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for pair in pairs:
        found.setdefault(pair.first, []).append(pair.second)
        found.setdefault(pair.second, []).append(pair.first)
    return found


def _out_of_fold(
    songs: Sequence[Entry], labels: np.ndarray, pairs: list[Pair], notes: list[str]
) -> np.ndarray:
    """Each song's log-odds of worship from a model that saw neither its author nor a song close to it."""
    close = linked_groups([None] * len(songs), pairs)
    authors = linked_groups(author_keys(song.author for song in songs))
    folds = grouped_folds(authors, close, labels, FOLDS)
    if not folds:
        notes.append("too few authors to hold each one out: the folds keep only near-duplicates together")
        folds = grouped_folds(close, close, labels, FOLDS)
    if not folds:
        raise InputError("too few different songs of each label to train a model on some and test the others")
    try:
        features = tfidf().fit_transform([song.text for song in songs])
    except ValueError as error:
        raise InputError("the songs have no words in common for a model to learn from") from error
    log_odds = np.zeros(len(songs))
    for train, held in folds:
        model = LogisticRegression(alpha=0.25, solver="newton-cg")
        log_odds[held] = model.fit(features[train], labels[train]).decision_function(features[held])
    return log_odds
