"""The study as one HTML page that needs no other file, script or network."""

import base64
import io
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from matplotlib.figure import Figure

from louvor.studies.trend import plots
from louvor.studies.trend.result import Trend
from louvor.studies.trend.summary import Summary
from louvor.studies.trend.wording import Words

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)


def render(trend: Trend, lang: str = "en") -> str:
    """The report, in Portuguese ("pt") or English ("en")."""
    words = Words(lang)

    def image(plot: Callable[[Trend, Words], Figure]) -> str:
        png = io.BytesIO()
        plot(trend, words).savefig(png, format="png", dpi=200)
        return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()

    return _TEMPLATES.get_template("report.html").render(
        trend=trend, words=words, summary=Summary(trend, words), plots=plots, image=image
    )
