"""Putting songs on the sides of a split, so that no author and no near-duplicate is on two."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from louvor.corpus.duplicates import Pair, close_pairs
from louvor.corpus.entry import SPLITS, TRAIN, Entry, Ledger
from louvor.songs.authors import author_keys
from louvor.songs.text import plain

HELD_OUT_SHARE = 0.1  # for validation, and as much for test
_SMALL_HELD_OUT = 10  # songs wanted on a held-out side of a small corpus, up to a fifth of it
_DRAWS = 30


def linked_groups(keys: Sequence[Hashable | None], pairs: Iterable[Pair] = ()) -> np.ndarray:
    """A group number for each song: songs with one key, or in one pair, are in one group."""
    firsts: dict[Hashable, int] = {}
    links = [(firsts.setdefault(key, index) if key else index, index) for index, key in enumerate(keys)]
    links += [(pair.first, pair.second) for pair in pairs]
    graph = coo_matrix((np.ones(len(links)), tuple(zip(*links, strict=True))), shape=(len(keys), len(keys)))
    return connected_components(graph, directed=False)[1]


def grouped_folds(
    groups: np.ndarray, close: np.ndarray, labels: np.ndarray, count: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Up to `count` pairs of rows to train on and to hold out; none if one has too little to learn from.

    Covers link most authors of a real corpus into one group. So the folds follow `groups` alone, and the
    songs that are `close` to a fold are dropped from its training.
    """
    from sklearn.model_selection import GroupKFold

    if (count := min(count, groups.max() + 1)) < 2:
        return []
    folds = [
        (train[~np.isin(close[train], close[held])], held)
        for train, held in GroupKFold(count).split(labels, groups=groups)
    ]
    enough = np.bincount(labels, minlength=2) / 4
    return (
        folds if all((np.bincount(labels[train], minlength=2) >= enough).all() for train, _ in folds) else []
    )


def split_by_author(entries: list[Entry], ledger: Ledger, seed: int = 0) -> None:
    """Give each labelled entry a split: about 80% train, 10% validation and 10% test."""
    labelled = [entry for entry in entries if entry.label is not None]
    if not labelled:
        return
    labels = np.array([entry.label for entry in labelled])
    authors = author_keys(entry.author for entry in labelled)
    pairs = close_pairs([entry.text for entry in labelled])
    wanted = max(len(labelled) * HELD_OUT_SHARE, min(_SMALL_HELD_OUT, len(labelled) / 5))

    sides = _draw(linked_groups(authors, pairs), labels, wanted, seed)
    versions = linked_groups([None] * len(labelled), pairs)
    if not _filled(sides, wanted):
        sides = _draw(linked_groups(authors), labels, wanted, seed)
        if _filled(sides, wanted):
            astride = sides != _most_held_out(sides, versions)
            sides[astride] = -1
            ledger.warnings.append(
                f"covers link nearly all the authors, so {astride.sum():,} labelled songs with a version in"
                " another split are in the config 'all' only"
            )
        else:
            sides = _draw(versions, labels, wanted, seed)
            ledger.warnings.append(
                "too few authors to split by author: split by song, which flatters a model"
            )
    for entry, side in zip(labelled, sides, strict=True):
        entry.split = SPLITS[side] if side >= 0 else None
    by_author = {
        author: entry.split for author, entry in zip(authors, labelled, strict=True) if author and entry.split
    }
    for entry in entries:
        if entry.label is None:
            entry.split = by_author.get(plain(entry.author or ""))


def place_unlabelled(entries: list[Entry]) -> None:
    """Put each unlabelled song with the held-out songs that it is close to, or else on its author's side."""
    for entry in entries:
        if entry.label is None:
            entry.split = entry.split or TRAIN
    for pair in close_pairs([entry.text for entry in entries]):
        one, other = entries[pair.first], entries[pair.second]
        for song, near in ((one, other), (other, one)):
            if song.label is None and near.label is not None:
                song.split = max(song.split or TRAIN, near.split or TRAIN, key=SPLITS.index)


def _filled(sides: np.ndarray, wanted: float) -> bool:
    return bool(np.bincount(sides, minlength=3).min() >= wanted / 2)


def _most_held_out(sides: np.ndarray, groups: np.ndarray) -> np.ndarray:
    highest = np.zeros(groups.max() + 1, dtype=int)
    np.maximum.at(highest, groups, sides)
    return highest[groups]


def _draw(groups: np.ndarray, labels: np.ndarray, wanted: float, seed: int) -> np.ndarray:
    """Each song's index in `SPLITS`: of several draws of whole groups, the best in size and label balance."""
    sizes = np.bincount(groups)
    ideal = wanted * np.bincount(labels, minlength=2) / len(labels)
    random = np.random.default_rng(seed)

    def draw() -> np.ndarray:
        sides, filled = np.zeros(len(sizes), dtype=int), {1: 0, 2: 0}
        for group in random.permutation(len(sizes)):
            side = min(filled, key=filled.__getitem__)
            if filled[side] >= wanted:
                break
            room = 1.5 * wanted - filled[side] if filled[side] else len(labels) * 0.35
            if sizes[group] <= room:
                sides[group] = side
                filled[side] += int(sizes[group])
        return sides[groups]

    def misfit(sides: np.ndarray) -> float:
        counts = np.array([np.bincount(labels[sides == side], minlength=2) for side in (1, 2)])
        return float(np.abs(counts - ideal).sum() + len(labels) * (counts == 0).sum())

    return min((draw() for _ in range(_DRAWS)), key=misfit)
