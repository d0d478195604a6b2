"""Reading a visitor's files, within the page's limits."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from louvor.songs.readers import read_songs
from louvor.songs.song import Song

# Unlike the command line, the page keeps every song in memory.
MOST_SONGS, MOST_CHARACTERS = 20_000, 30_000_000
FULL = (
    f"it goes past the page's limit of {MOST_SONGS:,} songs or {MOST_CHARACTERS // 10**6} million "
    "characters, so neither it nor the files after it were read"
)
NO_SONGS = "it holds no songs"
_MOST_PROBLEMS = 200


@dataclass
class Intake:
    """The songs that were read, and a `name: cause` line for each file or row that was not."""

    songs: list[Song] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def take_in(paths: Iterable[str | Path], held: Iterable[Song] = (), need_text: bool = True) -> Intake:
    """Read files one by one, so that ids hold no server folder. The songs in `held` count towards the limits."""
    intake = Intake()
    sizes = [_size(song) for song in held]
    count, characters = len(sizes), sum(sizes)
    for path in map(Path, paths):

        def report(problem: object, folder: str = str(path).removesuffix(path.name)) -> None:
            if len(intake.problems) <= _MOST_PROBLEMS:
                more = len(intake.problems) == _MOST_PROBLEMS
                intake.problems.append("…" if more else str(problem).replace(folder, ""))

        found = []
        for song in read_songs(
            path, need_text=need_text, on_error=report, on_skip=lambda name: report(f"{name}: {NO_SONGS}")
        ):
            count, characters = count + 1, characters + _size(song)
            if count > MOST_SONGS or characters > MOST_CHARACTERS:
                intake.problems.insert(0, f"{path.name}: {FULL}")
                return intake
            found.append(song)
        intake.songs += found
    return intake


def _size(song: Song) -> int:
    return len(song.text) + len(str((song.id, song.title, song.author, song.extra)))
