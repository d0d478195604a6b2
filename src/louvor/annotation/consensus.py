"""The label that people gave each song: their majority's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from louvor.annotation.identity import Known, fingerprint
from louvor.annotation.ratings import Ratings, read_ratings
from louvor.errors import InputError
from louvor.songs.labels import parse_label
from louvor.songs.song import Song


class Lyric(Protocol):
    """A `Song` or a corpus `Entry`."""

    id: str
    text: str


def majority(labels: Iterable[int | None]) -> int | None:
    """The label that more people gave; None for a tie or for no label at all."""
    votes = Counter(labels)
    return None if votes[0] == votes[1] else int(votes[1] > votes[0])


def read_judgements(path: str | Path) -> Callable[..., dict[str, int]]:
    """Read a judgements database, its export, or `id, label` rows. Calling the result gives labels by id.

    A tie gives no label. Practice answers and undone ones don't count.

    Pass it the `songs` that are to be labelled: the labels are then under their ids, and wherever the file
    holds the lyrics they are matched by their words, so that an id that has moved carries no label along.
    """
    ratings = read_ratings(Path(path), consensus=True)
    try:
        votes = {song: list(map(parse_label, given.values())) for song, given in ratings.given.items()}
    except InputError as error:
        raise InputError(f"{path}: {error}") from error

    def labels(songs: Iterable[Lyric] | None = None) -> dict[str, int]:
        found = votes if songs is None else _matched(dict(votes), ratings, songs)
        return {song: label for song, cast in found.items() if (label := majority(cast)) is not None}

    return labels


def _matched(
    votes: dict[str, list[int | None]], ratings: Ratings, songs: Iterable[Lyric]
) -> dict[str, list[int | None]]:
    judged: dict[str, Song] = {}
    by_words: dict[str, list[int | None]] = defaultdict(list)
    keys = {song_id: fingerprint(text) for song_id, text in ratings.texts.items()}
    for song_id, key in keys.items():
        judged[key] = Song(song_id, ratings.texts[song_id])
        by_words[key] += votes.pop(song_id, [])
    known = Known(judged)
    found: dict[str, list[int | None]] = {}
    keyed = [(song, known.key(song.id, song.text) if judged else "") for song in songs]
    # Of several copies only one is labelled, the judged one if it is there: labelled songs are never merged.
    taken = {key for song, key in keyed if keys.get(song.id) == key}
    for song, key in keyed:
        is_copy = key in taken and keys.get(song.id) != key
        taken.add(key)
        cast = (not is_copy and by_words.get(key)) or votes.get(song.id, [])
        if found.setdefault(song.id, cast) != cast:  # two songs with one id: neither may get the other's
            found[song.id] = []
    return found
