"""A model's record of the songs that it saw, so that no score on them passes as held-out.

Each song is kept as the few smallest checksums of its four-word runs. That survives retyping,
and the lyrics can't be read back from it.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from louvor.songs.cleaning import clean
from louvor.songs.text import word_runs

SEEN = "seen.safetensors"
TRAINED, SELECTED = "trained", "selected"
_SIZE = 8
_MATCH = 0.75
_STRAY_SHARE = 0.01


def sketches(texts: Iterable[str]) -> np.ndarray:
    """One row of checksums for each text."""
    rows = (heapq.nsmallest(_SIZE, word_runs(clean(text, drop_repeats=True))) for text in texts)
    return np.array([(row * _SIZE)[:_SIZE] for row in rows], dtype=np.uint32).reshape(-1, _SIZE)


def write(
    folder: Path, trained: Iterable[str], selected: Iterable[str], ancestors: Iterable[str | Path]
) -> None:
    """Record the songs trained on and chosen on, with those of the models that this one came from."""
    records = [{TRAINED: sketches(trained), SELECTED: sketches(selected)}]
    records += [
        load_file(path) for path in (Path(ancestor) / SEEN for ancestor in ancestors) if path.is_file()
    ]
    merged = {
        use: np.unique(np.concatenate([record[use] for record in records]), axis=0) for use in records[0]
    }
    save_file(merged, folder / SEEN)


def find_seen(folder: Path, texts: Iterable[str]) -> dict[str, np.ndarray] | None:
    """Which of `texts` the model trained on and was chosen on, or None if it keeps no record."""
    if not (folder / SEEN).is_file():
        return None
    asked = sketches(texts)
    return {use: among(known, asked) for use, known in load_file(folder / SEEN).items()}


def count_seen(folder: Path, texts: Iterable[str]) -> dict[str, int] | None:
    """How many of `texts` the model trained on and was chosen on, or None if it keeps no record."""
    found = find_seen(folder, texts)
    return None if found is None else {use: int(rows.sum()) for use, rows in found.items()}


def among(known: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """For each of the sketches `asked`, whether it is a version of a `known` one."""
    holders = defaultdict(set)
    for song, row in enumerate(known.tolist()):
        for checksum in row:
            holders[checksum].add(song)

    def is_known(sketch: set[int]) -> bool:
        overlaps = Counter(song for checksum in sketch for song in holders.get(checksum, ()))
        return max(overlaps.values(), default=0) >= _MATCH * len(sketch)

    return np.array([is_known(set(row)) for row in asked.tolist()], dtype=bool)


def strays(seen: np.ndarray) -> np.ndarray:
    """The seen songs, if they are few enough to be covers that slipped across a split; otherwise none."""
    return seen if seen.sum() <= _STRAY_SHARE * len(seen) else np.zeros_like(seen)
