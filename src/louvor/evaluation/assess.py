"""Measuring a model on labelled songs, and telling whether the result is held-out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from tqdm import tqdm

from louvor.corpus.entry import Entry
from louvor.errors import InputError
from louvor.evaluation.metrics import confusion, overall_scores, with_intervals
from louvor.evaluation.stock_metric import WorshipMetrics
from louvor.inference import seen
from louvor.inference.classifier import Classifier
from louvor.inference.prediction import Prediction
from louvor.inference.reading import probability
from louvor.songs.authors import author_keys
from louvor.songs.cleaning import clean
from louvor.songs.labels import THEMES
from louvor.songs.song import Song

FORMAT = 1


@dataclass
class Assessment:
    """The figures, as they are saved, and each judged song's label and score."""

    figures: dict[str, Any]
    labels: np.ndarray
    p_worship: np.ndarray


def assess(
    classifier: Classifier, songs: Sequence[Entry], baseline_songs: Sequence[Entry] = ()
) -> Assessment:
    """Measure `classifier` on the labelled `songs`, beside a baseline trained on `baseline_songs` if any.

    A stray few that the model saw are set aside, so that the figures on the rest are held-out.
    """
    found = seen.find_seen(classifier.folder, (song.text for song in songs))
    aside = seen.strays(np.any(list(found.values()), axis=0)) if found else np.zeros(len(songs), dtype=bool)
    rows = np.flatnonzero(~aside)
    songs = [songs[row] for row in rows.tolist()]
    stream = classifier.stream(Song(song.id, song.text) for song in songs)
    predictions = [prediction for _, prediction in tqdm(stream, total=len(songs), unit="song", delay=2)]
    usable = [n for n, p in enumerate(predictions) if p.label and songs[n].label is not None]
    judged = [(songs[n], predictions[n]) for n in usable]
    if not judged:
        raise InputError("no song has both a label and lyrics that can be judged")
    kept = [song for song, _ in judged]
    labels, p_worship = np.array([song.label for song in kept]), np.array([p.p_worship for _, p in judged])
    authors = author_keys(song.author for song in kept)
    right = (p_worship >= 0.5) == labels
    sure = np.array([not p.unsure for _, p in judged])
    overlap = {use: int(saw[rows[usable]].sum()) for use, saw in found.items()} if found else None
    figures = {
        "format": FORMAT,
        "songs": len(kept),
        "authors": len(set(authors) - {""}),
        "skipped": len(songs) - len(kept),
        "set_aside": int(aside.sum()),
        "held_out": None if overlap is None else not any(overlap.values()),
        "seen": overlap,
        "label_sources": dict(Counter(song.label_source for song in kept)),
        **WorshipMetrics(keep_in_memory=True).compute(
            predictions=p_worship, references=labels, authors=authors
        ),
        "unsure": {"share": 1 - sure.mean(), "accuracy_on_rest": right[sure].mean() if sure.any() else None},
        "theme": _themes(judged),
        "baseline": _baseline(baseline_songs, kept, right, authors) if baseline_songs else None,
    }
    return Assessment(figures, labels, p_worship)


def _themes(judged: Sequence[tuple[Entry, Prediction]]) -> dict[str, Any] | None:
    themed = [
        (song, THEMES.index(song.theme), THEMES.index(p.theme))
        for song, p in judged
        if song.theme and p.theme
    ]
    if not themed:
        return None
    truth, predicted = np.array([row[1:] for row in themed]).T
    return with_intervals(
        lambda rows: overall_scores(confusion(truth[rows], predicted[rows], len(THEMES))),
        author_keys(song.author for song, _, _ in themed),
    )


def _baseline(
    train: Sequence[Entry], songs: Sequence[Entry], right: np.ndarray, authors: list[str]
) -> dict[str, Any]:
    """The baseline's figures, and the model's gain in accuracy over it on the same songs."""
    from louvor.evaluation import baseline  # scikit-learn takes a second to import

    model = baseline.fit_baseline([song.text for song in train], [song.label for song in train])
    labels = np.array([song.label for song in songs])
    scores = probability(model.decision_function([clean(song.text) for song in songs]))
    metrics = WorshipMetrics(keep_in_memory=True).compute(
        predictions=scores, references=labels, authors=authors
    )
    gain = right.astype(int) - ((scores >= 0.5) == labels)
    return {
        "name": baseline.NAME,
        # An SVM's margins rank songs but are no probabilities, so the other figures would mislead.
        "metrics": {name: metrics["metrics"][name] for name in ("accuracy", "macro_f1", "auc")},
        **with_intervals(lambda rows: {"difference": gain[rows].mean()}, authors),
    }
