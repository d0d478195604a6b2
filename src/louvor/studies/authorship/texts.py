"""Preparing each author's texts, and parting them into a train and a test side."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from louvor.corpus.duplicates import close_pairs
from louvor.corpus.entry import Entry
from louvor.corpus.splits import linked_groups
from louvor.errors import InputError
from louvor.songs.authors import author_keys
from louvor.songs.cleaning import clean, stanzas
from louvor.songs.text import plain, words
from louvor.studies.experiments.sample import Sample

FEWEST_WORDS = 4
FEWEST_TEXTS = 3  # of an author: two to learn from and one to test
TEST_SHARE = 0.3
_PLACEHOLDERS = re.compile(
    r"(?P<URL>\b(?:https?://|www\.)\S+)|(?P<REF>(?<!\w)@\w+)"
    r"|\b(?:(?P<DATE>\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{2,4})?|\d\d?[-.]\d\d?[-.]\d{2,4}(?![.,]\d))"
    r"|(?P<TIME>\d\d?:\d\d(?::\d\d)?|\d\d?h(?:\d\d)?)|(?P<NUM>\d+(?:[.,]\d+)*))\b"
)


def with_placeholders(text: str) -> str:
    """`text` with URL, REF, DATE, TIME and NUM in place of links, mentions, dates, times and numbers."""
    return _PLACEHOLDERS.sub(lambda found: str(found.lastgroup), text)


def prepared(raw: str) -> str:
    """A new text as the models saw theirs; empty if it is too short to tell anything."""
    text = with_placeholders(clean(raw))
    return text if len(words(text)) >= FEWEST_WORDS else ""


@dataclass(frozen=True)
class Pool:
    """Each author's texts on the two sides, in a random order. A text's `id` names its song's versions."""

    names: list[str]
    sides: list[tuple[list[Entry], list[Entry]]]

    @property
    def most(self) -> int:
        """The most texts that every author can give."""
        return min(map(_capacity, self.sides))

    def samples(self, size: int) -> tuple[Sample, Sample]:
        """`size` texts of each author, 70% to train on and 30% to test on."""
        counts = size - _tested(size), _tested(size)
        train, test = ([text for own in self.sides for text in own[side][: counts[side]]] for side in (0, 1))
        return Sample(train, [t.id for t in train], self.names), Sample(
            test, [t.id for t in test], self.names
        )


def gather(songs: Sequence[Entry], by_stanza: bool, authors: int, seed: int) -> Pool:
    """The texts of the `authors` authors with the most. A song's stanzas and covers stay on one side."""
    keys = author_keys(song.author for song in songs)
    named = [(key, song) for key, song in zip(keys, songs, strict=True) if key]
    if not named:
        raise InputError("no song has an author")
    families = linked_groups([None] * len(named), close_pairs([song.text for _, song in named]))
    random = np.random.default_rng(seed)
    sides: dict[str, tuple[list[Entry], list[Entry]]] = defaultdict(lambda: ([], []))
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    side_of: dict[int, int] = {}
    known: set[str] = set()
    for row in random.permutation(len(named)):
        key, song = named[row]
        train, test = sides[key]
        side = side_of.setdefault(families[row], int(len(test) < TEST_SHARE * (len(train) + len(test))))
        spellings[key][str(song.author)] += 1
        for text in map(prepared, stanzas(clean(song.text)) if by_stanza else [song.text]):
            if text and (form := plain(text)) not in known:  # a repeated chorus counts once
                known.add(form)
                sides[key][side].append(Entry(str(families[row]), text, song.source))

    able = [key for key in sorted(sides) if _capacity(sides[key]) >= FEWEST_TEXTS]
    chosen = sorted(able, key=lambda key: -_capacity(sides[key]))[:authors]
    if len(chosen) < 2:
        raise InputError(f"the study needs two authors with {FEWEST_TEXTS} different texts or more each")
    for label, key in enumerate(chosen):
        for texts in sides[key]:
            texts[:] = [texts[row] for row in random.permutation(len(texts))]
            for entry in texts:
                entry.label = label
    return Pool([spellings[key].most_common(1)[0][0] for key in chosen], [sides[key] for key in chosen])


def _tested(size: int) -> int:
    return round(TEST_SHARE * size)


def _capacity(sides: tuple[list[Entry], list[Entry]]) -> int:
    train, test = map(len, sides)
    return next(n for n in range(train + test, -1, -1) if _tested(n) <= test and n - _tested(n) <= train)
