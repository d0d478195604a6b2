"""Knowing a song by its words. An id may be a row number, which another file gives to another song."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping

from louvor.songs.cleaning import clean
from louvor.songs.song import Song
from louvor.songs.text import plain, word_runs

_CORRECTED = 0.8  # of the longer text's runs of four words: the same lyric, with a typing error mended


def fingerprint(text: str) -> str:
    """A checksum of a song's words, whatever its chords, case, punctuation and repeated lines."""
    return hashlib.sha256(plain(clean(text, drop_repeats=True)).encode()).hexdigest()[:24]


def alike(one: str, other: str) -> bool:
    """Whether two texts are one lyric, but for small corrections."""
    first, second = (word_runs(clean(text, drop_repeats=True)) for text in (one, other))
    return len(first & second) >= _CORRECTED * max(len(first), len(second))


class Known:
    """Songs that have been judged, by key. It finds them again in another file."""

    def __init__(self, songs: Mapping[str, Song]) -> None:
        self._songs = songs
        self._keys_of_id: dict[str, list[str]] = defaultdict(list)
        for key, song in songs.items():
            self._keys_of_id[song.id].append(key)

    def key(self, song_id: str, text: str) -> str:
        """The key of the known song with these words, or with this id and nearly these; else a new one."""
        key = fingerprint(text)
        if key in self._songs:
            return key
        namesakes = self._keys_of_id.get(song_id, ())
        return next((known for known in namesakes if alike(text, self._songs[known].text)), key)

    def distinct_id(self, key: str) -> str:
        """A song's id, with part of its key added if different songs came with that id."""
        song_id = self._songs[key].id
        return song_id if len(self._keys_of_id[song_id]) == 1 else f"{song_id}~{key[:8]}"
