"""Handing songs out to several people, and keeping their answers."""

import math
import threading
import time
from collections import defaultdict
from dataclasses import dataclass

from louvor.annotation.database import Database, Judgement
from louvor.songs.song import Song

HOLD_SECONDS = 30 * 60  # after this long, a song that someone has open may go to someone else


@dataclass(frozen=True, slots=True)
class Turn:
    """Where one person stands: the song to judge now, their progress, and their last answer."""

    key: str | None
    done: int
    left: int
    last: Judgement | None


class Round:
    """A queue of songs, by key. It is thread-safe.

    The share `overlap` of the songs, spread evenly through the queue, goes to `people` persons each, or to
    everyone. Each of the others goes to one person. A song that someone can't judge goes on to the next.
    """

    def __init__(
        self,
        database: Database,
        songs: dict[str, Song],
        overlap: float = 1.0,
        people: int | None = None,
        practice: bool = False,
    ) -> None:
        self.database, self.songs, self.practice = database, songs, practice
        shared_before = [math.ceil(round(place * overlap, 6)) for place in range(len(songs) + 1)]
        self._wanted = {
            key: (people or math.inf) if shared_before[place + 1] > shared_before[place] else 1
            for place, key in enumerate(songs)
        }
        self._lock = threading.RLock()
        self._of_song: dict[str, dict[str, Judgement]] = defaultdict(dict)
        self._of_person: dict[str, dict[str, Judgement]] = defaultdict(dict)  # each oldest first
        self._open: dict[str, tuple[str, float]] = {}  # each person's song, and when it was last shown
        for judgement in database.judgements(practice):
            if judgement.song in songs:
                self._remember(judgement)

    def turn(self, person: str) -> Turn:
        """The person's song, which is held for them until they answer."""
        with self._lock:
            now, own = time.monotonic(), self._of_person[person]
            held, _ = self._open.pop(person, (None, 0))
            busy = [key for key, since in self._open.values() if now - since < HOLD_SECONDS]
            taken = set(busy)
            waiting = [
                key
                for key in self.songs
                if key not in own
                and (key == held or self._needs(key) > (busy.count(key) if key in taken else 0))
            ]
            key = held if held in waiting else next(iter(waiting), None)
            if key:
                self._open[person] = key, now
            return Turn(key, len(own), len(waiting), next(reversed(own.values()), None))

    def answer(self, person: str, key: str, label: int | None, comment: str = "") -> bool:
        """Store an answer. False, and nothing stored, if the person has one or the song isn't here."""
        with self._lock:
            if key not in self.songs or key in self._of_person[person]:
                return False
            informed = self.database.has_seen_opinions(person, key)
            judgement = Judgement(key, person, label, comment, self.practice, informed)
            self.database.add(judgement, self.songs[key])
            self._remember(judgement)
            return True

    def undo(self, person: str, key: str) -> Judgement | None:
        """Take back the person's answer about a song, if they have one, and put the song before them."""
        with self._lock:
            judgement = self._of_person[person].get(key)
            if judgement:
                self.database.undo(judgement)
                del self._of_person[person][key], self._of_song[key][person]
                self._open[person] = key, time.monotonic()
            return judgement

    def others(self, person: str, key: str) -> list[Judgement]:
        """What other people said of a song; nothing until this person has labelled it."""
        with self._lock:
            given = self._of_song[key]
            if person not in given or given[person].label is None:
                return []
            return [judgement for name, judgement in given.items() if name != person]

    def answers(self, person: str) -> list[Judgement]:
        """The person's answers, oldest first."""
        with self._lock:
            return list(self._of_person[person].values())

    def _remember(self, judgement: Judgement) -> None:
        self._of_song[judgement.song][judgement.annotator] = judgement
        self._of_person[judgement.annotator][judgement.song] = judgement

    def _needs(self, key: str) -> float:
        given = self._of_song.get(key)
        return self._wanted[key] - (sum(one.label is not None for one in given.values()) if given else 0)
