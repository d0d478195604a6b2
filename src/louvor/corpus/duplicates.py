"""Finding the versions of one song by the runs of four words that they share."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from louvor.corpus.entry import Entry, Ledger
from louvor.songs.text import word_runs

CLOSE = 0.3  # of the shorter song's runs: too alike to stand on two sides of a split
SAME = 0.5  # of the shorter song's runs: a version of the same song...
SAME_OF_LONGER = 0.2  # ...unless the longer one is a medley, or only quotes it
_MOST_SONGS_PER_RUN = 500  # a commoner run is a stock phrase, and would make the search quadratic
_BLOCK = 2000


class Pair(NamedTuple):
    """Two close texts by position, with the share of each one's runs that they have in common."""

    first: int
    second: int
    of_shorter: float
    of_longer: float

    @property
    def same_song(self) -> bool:
        """Whether the two are versions of one song."""
        return self.of_shorter >= SAME and self.of_longer >= SAME_OF_LONGER


def close_pairs(texts: Sequence[str]) -> list[Pair]:
    """The pairs of close texts. Exact copies are paired with their first only, which stands for them."""
    firsts: dict[bytes, int] = {}
    pairs = []
    for index, text in enumerate(texts):
        first = firsts.setdefault(np.array(sorted(word_runs(text)), dtype=np.uint32).tobytes(), index)
        if first != index:
            pairs.append(Pair(first, index, 1.0, 1.0))
    if not firsts:
        return pairs

    positions = np.fromiter(firsts.values(), dtype=int)
    sizes = np.array([len(runs) // 4 for runs in firsts])
    _, columns, counts = np.unique(
        np.frombuffer(b"".join(firsts), np.uint32), return_inverse=True, return_counts=True
    )
    telling = ((counts > 1) & (counts <= _MOST_SONGS_PER_RUN))[columns]
    matrix = csr_matrix((telling.astype(np.int32), columns, np.r_[0, sizes.cumsum()]))
    matrix.eliminate_zeros()
    transposed = matrix.T.tocsr()
    for start in range(0, len(sizes), _BLOCK):
        shared = (matrix[start : start + _BLOCK] @ transposed).tocoo()
        a, b = shared.row + start, shared.col
        of_shorter = shared.data / np.minimum(sizes[a], sizes[b])
        of_longer = shared.data / np.maximum(sizes[a], sizes[b])
        keep = (a < b) & (of_shorter >= CLOSE)
        kept = (positions[a[keep]], positions[b[keep]], of_shorter[keep], of_longer[keep])
        pairs += map(Pair, *(column.tolist() for column in kept), strict=True)
    return pairs


def merge_versions(entries: list[Entry], ledger: Ledger) -> list[Entry]:
    """Keep one version of each song, with the earliest year of any. Labelled songs all stay.

    A song joins the kept one that it is most like, never a chain, so a medley can't fuse its parts.
    """
    ranked = sorted(entries, key=lambda e: (e.label is None, e.year or 9999, -len(e.text), e.id))
    earlier: dict[int, list[Pair]] = defaultdict(list)
    for pair in close_pairs([entry.text for entry in ranked]):
        if pair.same_song:
            earlier[pair.second].append(pair)

    merged: dict[int, int] = {}
    for index, entry in enumerate(ranked):
        matches = [pair for pair in earlier[index] if pair.first not in merged or pair.of_longer >= SAME]
        if entry.label is None and matches:
            nearest = max(matches, key=lambda pair: pair.of_longer).first
            merged[index] = merged.get(nearest, nearest)
            kept = ranked[merged[index]]
            if entry.year and entry.year < (kept.year or 9999):
                kept.year, kept.year_source = entry.year, entry.year_source
            ledger.drop(entry.id, "another version of a song", kept.id)
    gone = {id(ranked[index]) for index in merged}
    return [entry for entry in entries if id(entry) not in gone]
