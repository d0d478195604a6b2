"""Choosing the songs to be labelled, and their order."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from louvor.annotation.identity import Known
from louvor.corpus.own_songs import SAMPLE
from louvor.errors import InputError
from louvor.songs.columns import value_of
from louvor.songs.labels import parse_label
from louvor.songs.readers import read_songs
from louvor.songs.screening import screen
from louvor.songs.song import Song
from louvor.songs.text import plain

PRACTICE_SONGS = 12  # as in Veiga's pilot round
QUEUE_COLUMN = "suspicion"  # what marks a table as a queue from `louvor review`


def _lot(text: str, seed: int) -> float:
    """A random number from 0 to 1 that depends on the text, and not on where it stands in a file."""
    digest = hashlib.sha256(f"{seed}:{text}".encode(errors="replace")).digest()
    return int.from_bytes(digest[:6]) / 2**48


def in_proportion(songs: Iterable[Song], seed: int = 0) -> list[Song]:
    """A random order in which each author has their share of the songs, wherever the labelling stops."""
    by_author: dict[str, list[Song]] = defaultdict(list)
    for song in songs:
        by_author[plain(song.author or "")].append(song)
    places = [
        ((rank + _lot(author, seed)) / len(own), song)
        for author, own in by_author.items()
        for rank, song in enumerate(sorted(own, key=lambda song: _lot(song.text, seed)))
    ]
    return [song for _, song in sorted(places, key=lambda place: place[0])]


def least_sure_first(songs: Sequence[Song], p_worship: Iterable[float | None]) -> list[Song]:
    """The songs by how near one half the model put them; those that it could not judge come last."""
    sureness = [1.0 if p is None else abs(p - 0.5) for p in p_worship]
    return [songs[index] for index in sorted(range(len(songs)), key=sureness.__getitem__)]


def choose(songs: Iterable[Song], known: Known, size: int) -> tuple[dict[str, Song], Counter[str]]:
    """The first `size` different songs that can be judged, by key, and the reasons for passing others."""
    chosen: dict[str, Song] = {}
    passed: Counter[str] = Counter()
    for song in songs:
        if len(chosen) == size:
            break
        if reason := song.note or screen(song.text)[1]:
            passed[reason] += 1
        elif chosen.setdefault(known.key(song.id, song.text), song) is not song:
            passed["the same words as another song"] += 1
    return chosen, passed


def practice_songs(path: Path | None = None) -> dict[str, Song]:
    """The labelled songs of `path`, by key; or else twelve of the invented ones, half of them worship."""
    songs = [song for song in read_songs([path or SAMPLE]) if reference_label(song) is not None]
    if path is None:
        drawn = in_proportion(songs)
        sides = [[song for song in drawn if reference_label(song) == label] for label in (0, 1)]
        songs = in_proportion(song for side in sides for song in side[: PRACTICE_SONGS // 2])
    chosen, _ = choose(songs, Known({}), len(songs))
    if not chosen:
        raise InputError(f"{path} has no labelled song to practise on: it needs lyrics and a label column")
    return chosen


def reference_label(song: Song) -> int | None:
    """The label that the song came with, if it is one of the two."""
    try:
        return parse_label(value_of(song, "label"))
    except InputError:  # a column of record labels, say, which is no reason to refuse the songs
        return None
