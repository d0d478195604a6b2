"""What the classifier says about one song."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Mark:
    """A word that mattered, by its place in its stanza's text.

    `weight` is how far the song's log-odds of worship fall when the word is removed throughout:
    above zero the word speaks for worship, and below zero against.
    """

    start: int
    end: int
    word: str
    weight: float


@dataclass(frozen=True, slots=True)
class Stanza:
    """A cleaned stanza, its probability of worship when read alone, and its telling words."""

    text: str
    p_worship: float
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a song got its label."""

    stanzas: tuple[Stanza, ...]

    @property
    def words(self) -> dict[str, float]:
        """Each marked word with its weight, the weightiest first."""
        marks = sorted(
            (mark for stanza in self.stanzas for mark in stanza.marks), key=lambda mark: -abs(mark.weight)
        )
        return {mark.word.lower(): mark.weight for mark in marks}


@dataclass(frozen=True, slots=True)
class Prediction:
    """A verdict. For a song that can't be judged, `note` gives the reason and the rest is None."""

    label: str | None = None
    p_worship: float | None = None
    theme: str | None = None
    unsure: bool | None = None
    note: str | None = None
    explanation: Explanation | None = None
