"""The study's sentences and numbers, in Portuguese or English."""

from functools import cache
from pathlib import Path
from typing import Any

from louvor.results.wording import number, theme_name
from louvor.storage import read_json
from louvor.studies.trend.forecast import Forecast
from louvor.studies.trend.lines import FEWEST_SONGS, SHORTEST_SPAN, Slope
from louvor.studies.trend.shares import Share


class Note:
    """A caution, as the key of its sentence and the values that fill it."""

    def __init__(self, code: str, **values: Any) -> None:
        self.code, self.values = code, values


@cache
def _sentences(lang: str) -> dict[str, str]:
    return read_json(Path(__file__).parent / f"{lang}.json")


class Words:
    """Call it with a key and values to get a sentence. A whole number is a count, and a float a share."""

    def __init__(self, lang: str) -> None:
        self.lang = "pt" if lang == "pt" else "en"

    def __call__(self, key: str, **values: Any) -> str:
        shown = {name: self.number(value) for name, value in values.items()}
        return _sentences(self.lang)[key].format(**shown)

    def number(self, value: Any) -> str:
        """A count or a share as this language writes it; text stays as it is."""
        if isinstance(value, str):
            return value
        return number(value, self.lang, ".1%" if isinstance(value, float) else ",")

    def interval(self, share: Share | Forecast) -> str:
        """A share's interval."""
        return self("range", low=share.low, high=share.high)

    def theme(self, theme: str) -> str:
        """A theme's name."""
        return theme_name(theme, self.lang)

    def note(self, note: Note) -> str:
        """A caution's sentence."""
        return self(note.code, **note.values)

    def slope(self, slope: Slope) -> str:
        """A slope with its interval, or a dash."""
        if slope.slope is None or slope.low is None or slope.high is None:
            return "–"
        value, low, high = (number(end, self.lang, "+z.1f") for end in (slope.slope, slope.low, slope.high))
        return f"{value} ({self('range', low=low, high=high)})"

    def finding(self, name: str, slope: Slope) -> str:
        """What the slope called `name` shows, in plain words."""
        if slope.slope is None:
            return self(f"no_{name}", songs=FEWEST_SONGS, years=SHORTEST_SPAN)
        verdict = self(("falls", "unclear", "rises")[slope.direction + 1])
        return f"{verdict} {self('slope', slope=self.slope(slope), n=slope.n, authors=slope.authors)}"

    def outlook(self, forecast: Forecast) -> str:
        """The forecast, or why there is none."""
        if forecast.withheld:
            return self("withheld", reason=self(f"withheld_{forecast.withheld}"))
        return self("outlook", share=forecast.share, interval=self.interval(forecast))
