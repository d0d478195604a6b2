"""What the study finds. Shares are fractions from 0 to 1; slopes are percentage points per decade."""

from dataclasses import asdict, dataclass, field
from typing import Any

from louvor.studies.trend.correction import ErrorRates
from louvor.studies.trend.forecast import Forecast
from louvor.studies.trend.lines import Slope
from louvor.studies.trend.shares import Share
from louvor.studies.trend.wording import Note, Words

FORMAT = 1


@dataclass
class Counts:
    """What became of the songs. Each one that was `read` is in exactly one of the other counts."""

    read: int = 0
    other_sources: int = 0
    undated: int = 0
    other_years: int = 0
    unjudged: int = 0
    labelled: int = 0
    predicted: int = 0


@dataclass(frozen=True)
class Part:
    """The songs of one author or one source. An author has no slope here."""

    name: str
    first: int
    last: int
    share: Share
    pooled: Slope | None = None

    def to_json(self) -> dict[str, Any]:
        """The part as plain values."""
        slope = {"pooled": asdict(self.pooled)} if self.pooled else {}
        return {"name": self.name, "first": self.first, "last": self.last} | vars(self.share) | slope


@dataclass(frozen=True)
class Length:
    """The model's own verdicts, uncorrected, when it reads only the first `tokens` (None: the whole song)."""

    tokens: int | None
    changed: int
    decades: dict[int, Share]
    pooled: Slope


@dataclass(frozen=True)
class Trend:
    """The whole study. `correction` is None if no share was corrected for the model's error."""

    counts: Counts
    decades: dict[int, Share]
    years: dict[int, Share]
    pooled: Slope
    within_author: Slope
    forecast: Forecast
    decade_authors: dict[int, int]
    themes: dict[int, dict[str, int]]
    authors: list[Part]
    sources: list[Part]
    source: str | None
    label_sources: dict[str, int]
    correction: ErrorRates | None
    lengths: list[Length]
    notes: list[Note] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The study as plain values, with its notes in English."""
        words = Words("en")
        return {
            "format": FORMAT,
            "source": self.source,
            "counts": asdict(self.counts),
            "decades": [
                row
                | {
                    "authors": self.decade_authors[row["decade"]],
                    "themes": self.themes.get(row["decade"], {}),
                }
                for row in _rows("decade", self.decades)
            ],
            "years": _rows("year", self.years),
            "pooled": asdict(self.pooled),
            "within_author": asdict(self.within_author),
            "forecast": {name: value for name, value in vars(self.forecast).items() if name != "curve"},
            "label_sources": self.label_sources,
            "correction": self.correction and asdict(self.correction),
            "lengths": [
                asdict(length) | {"decades": _rows("decade", length.decades)} for length in self.lengths
            ],
            "sources": [source.to_json() for source in self.sources],
            "authors": [author.to_json() for author in self.authors],
            "notes": [{"code": note.code, "text": words.note(note)} for note in self.notes],
        }


def _rows(period: str, shares: dict[int, Share]) -> list[dict[str, Any]]:
    return [{period: key} | vars(share) for key, share in shares.items()]
