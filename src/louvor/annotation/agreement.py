"""How far people agree, and on which songs they don't."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

import numpy as np

from louvor.annotation.coefficients import Estimate, alpha, cohen, fleiss
from louvor.annotation.ratings import Ratings
from louvor.annotation.scale import Scale, scale_of
from louvor.errors import InputError

MOST_CELLS = 20_000_000  # songs times labels squared, which is what alpha holds in memory
MOST_PAIRED = 100  # annotators; more would make a list of pairs that nobody reads
_FEW_SONGS = 30

Votes = dict[str, dict[str, int]]  # song, then annotator, to the label's index


@dataclass(frozen=True)
class Pair:
    """Two people's agreement on the songs that both labelled. The weighted kappas need ordered labels."""

    annotators: tuple[str, str]
    songs: int
    observed: float
    kappa: Estimate | None
    linear: Estimate | None
    quadratic: Estimate | None


@dataclass(frozen=True)
class Dispute:
    """A song with its votes. `disagreement` is the share of pairs of votes that differ."""

    id: str
    title: str | None
    disagreement: float
    votes: dict[str, int]


@dataclass(frozen=True)
class Agreement:
    """The figures over the `songs` that two or more people labelled. None: it does not apply."""

    songs: int
    annotators: list[str]
    labels: list[str]
    observed: float
    coefficients: dict[str, Estimate | None]
    pairs: list[Pair]
    disputed: list[Dispute]
    notes: list[str]

    def to_json(self) -> dict[str, Any]:
        """The figures as JSON, with each coefficient also as a bare number at the top."""
        return {name: found and found.value for name, found in self.coefficients.items()} | asdict(self)


def measure(ratings: Ratings, order: Sequence[str] = (), disputed: int = 10) -> Agreement:
    """Every coefficient that applies, and the `disputed` most disputed songs. `order` ranks word labels."""
    shared = {song: given for song, given in ratings.given.items() if len(given) > 1}
    if not shared:
        raise InputError("no song has labels from two people, so there is no agreement to measure")
    scale = scale_of((label for given in shared.values() for label in given.values()), order)
    width = len(scale.names)
    if len(shared) * width**2 > MOST_CELLS:
        raise InputError(f"{width:,} different labels on {len(shared):,} songs are too many to compare")
    votes = {
        song: {name: scale.index[label] for name, label in given.items()} for song, given in shared.items()
    }
    counts = np.array([np.bincount(list(given.values()), minlength=width) for given in votes.values()])
    totals = counts.sum(axis=1)
    agreeing = (counts * (counts - 1)).sum(axis=1) / (totals * (totals - 1))

    people = [] if ratings.anonymous else sorted({name for given in votes.values() for name in given})
    pairs = _pairs(votes, scale) if 0 < len(people) <= MOST_PAIRED else []
    two = pairs[0] if len(people) == 2 else None
    coefficients = {
        "cohen_kappa": two.kappa if two else None,
        "cohen_kappa_linear": two.linear if two else None,
        "cohen_kappa_quadratic": two.quadratic if two else None,
        "fleiss_kappa": fleiss(counts),
        "krippendorff_alpha": alpha(counts),
        "krippendorff_alpha_ordinal": alpha(counts, ordinal=True) if scale.places and width > 2 else None,
    }
    songs = list(votes)
    disputes = [
        Dispute(
            songs[row],
            ratings.titles.get(songs[row]),
            float(1 - agreeing[row]),
            {name: int(count) for name, count in zip(scale.names, counts[row], strict=True) if count},
        )
        for row in np.lexsort((-totals, agreeing))[:disputed]
        if agreeing[row] < 1
    ]
    notes = _notes(ratings, counts, people)
    return Agreement(
        len(songs), people, scale.names, float(agreeing.mean()), coefficients, pairs, disputes, notes
    )


def _pairs(votes: Votes, scale: Scale) -> list[Pair]:
    cells: dict[tuple[str, str], Counter[tuple[int, int]]] = defaultdict(Counter)
    for given in votes.values():
        for one, other in combinations(sorted(given), 2):
            cells[one, other][given[one], given[other]] += 1
    pairs = []
    for names, counted in sorted(cells.items()):
        table = np.zeros((len(scale.names),) * 2)
        for cell, count in counted.items():
            table[cell] = count
        linear, quadratic = (
            cohen(table, scale.places, weights) if scale.places else None
            for weights in ("linear", "quadratic")
        )
        observed = float(table.trace() / table.sum())
        pairs.append(Pair(names, counted.total(), observed, cohen(table), linear, quadratic))
    return pairs


def _notes(ratings: Ratings, counts: np.ndarray, people: list[str]) -> list[str]:
    alone = sum(len(given) == 1 for given in ratings.given.values())
    applies = {
        f"Songs left out for having one person's label only: {alone:,}.": alone,
        f"Times that a person labelled a song again, of which the last counts: {ratings.repeats:,}.": (
            ratings.repeats
        ),
        "Only one label was used, so agreement beyond chance is not defined.": (
            np.count_nonzero(counts.sum(axis=0)) < 2
        ),
        "Fleiss's kappa needs as many labels for every song; Krippendorff's alpha allows gaps.": (
            np.ptp(counts.sum(axis=1))
        ),
        "Cohen's kappa needs to know who gave each label, and the table only counts them.": ratings.anonymous,
        f"With fewer than {_FEW_SONGS} songs, the intervals are rough.": len(counts) < _FEW_SONGS,
        f"Pairs are not listed for more than {MOST_PAIRED} people.": len(people) > MOST_PAIRED,
    }
    return ratings.notes + [note for note, holds in applies.items() if holds]
