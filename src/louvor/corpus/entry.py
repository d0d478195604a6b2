"""A row of the corpus, and the account of how the rows were chosen."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

TRAIN, VALIDATION, TEST = SPLITS = ("train", "validation", "test")


@dataclass(slots=True)
class Entry:
    """One song of a corpus. `split` is the side that it belongs to, whether or not it is labelled."""

    id: str
    text: str
    source: str
    title: str | None = None
    author: str | None = None
    year: int | None = None
    year_source: str | None = None
    label: int | None = None
    theme: str | None = None
    share: float | None = None
    label_source: str | None = None
    split: str | None = None

    def row(self) -> dict[str, Any]:
        """The entry as a dataset row."""
        decade = None if self.year is None else self.year // 10 * 10
        return {name: getattr(self, name) for name in self.__slots__} | {"decade": decade}


@dataclass
class Ledger:
    """What a build read, what it dropped and why, and what else its user should know."""

    read: Counter[str] = field(default_factory=Counter)
    dropped: list[tuple[str, str, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def drop(self, song_id: str, reason: str, detail: str = "") -> None:
        """Record that a song was left out."""
        self.dropped.append((song_id, reason, detail))

    def reasons(self) -> dict[str, int]:
        """How many songs each reason dropped, the commonest first."""
        return dict(Counter(reason for _, reason, _ in self.dropped).most_common())
