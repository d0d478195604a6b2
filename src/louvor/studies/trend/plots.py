"""The report's plots. They use no pyplot state, so that a web server can draw several at once."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from louvor.songs.labels import THEMES
from louvor.studies.trend.result import Trend
from louvor.studies.trend.shares import Share
from louvor.studies.trend.wording import Words

_BLUE, _ORANGE = "#1f5fa8", "#c2570c"
_THEME_COLOURS = (
    "#0b3a75",
    "#2b7bc4",
    "#74b3e0",
    "#c3def2",
    "#8c3503",
    "#dd6410",
    "#fba55b",
    "#fddcb8",
    "#a3a3a3",
)


def _axes(label: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(4.6, 3.3), layout="constrained")  # small, so that its text is legible on a phone
    axes = figure.subplots()
    axes.set(ylim=(-0.03, 1.03), ylabel=label, axisbelow=True)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_formatter("{x:.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e5e5e5")
    return figure, axes


def _mark_decades(axes: Axes, decades: list[int]) -> None:
    step = 10 * (1 + (decades[-1] - decades[0]) // 70)
    axes.set(xticks=range(decades[0], decades[-1] + 1, step), xlim=(decades[0] - 6, decades[-1] + 6))


def _columns(shares: dict[int, Share]) -> np.ndarray:
    return np.array([(period, s.n, s.share, s.low, s.high) for period, s in shares.items()]).T


def decades(trend: Trend, words: Words) -> Figure:
    """Each decade's share, with its interval."""
    figure, axes = _axes(words("worship"))
    decade, _, share, low, high = _columns(trend.decades)
    axes.errorbar(decade, share, [share - low, high - share], fmt="o", color=_BLUE, capsize=3)
    axes.set_xlabel(words("decade"))
    _mark_decades(axes, list(trend.decades))
    return figure


def years(trend: Trend, words: Words) -> Figure:
    """Each year's share, with the trend: the forecast's curve if there is one, or else the pooled line."""
    figure, axes = _axes(words("worship"))
    year, n, share, low, high = _columns(trend.years)
    axes.vlines(year, low, high, color=_BLUE, alpha=0.18, linewidth=1)
    axes.scatter(year, share, s=3 + 70 * n / max(n.max(), 20), color=_BLUE, alpha=0.75, linewidths=0)
    ahead = trend.forecast
    if ahead.share is not None and ahead.low is not None and ahead.high is not None:
        axes.plot(*zip(*ahead.curve, strict=True), color=_ORANGE, label=words("curve"))
        reach = [[ahead.share - ahead.low], [ahead.high - ahead.share]]
        axes.errorbar(
            ahead.year, ahead.share, reach, fmt="D", color=_ORANGE, capsize=3, label=words("estimate")
        )
    elif trend.pooled.slope is not None:
        span = np.arange(year[0], year[-1] + 1)
        line = np.average(share, weights=n) + trend.pooled.slope / 1000 * (span - np.average(year, weights=n))
        axes.plot(span, line.clip(0, 1), color=_ORANGE, label=words("curve"))
    if axes.lines:
        figure.legend(loc="outside upper right", ncols=2, frameon=False)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.set_xlabel(words("year"))
    return figure


def themes(trend: Trend, words: Words) -> Figure:
    """The mix of themes in each decade."""
    figure, axes = _axes(words("songs"))
    counts = np.array([[found[theme] for found in trend.themes.values()] for theme in THEMES])
    parts = counts / counts.sum(axis=0)
    for theme, colour, part, top in zip(THEMES, _THEME_COLOURS, parts, parts.cumsum(axis=0), strict=True):
        axes.bar(list(trend.themes), part, 8, top - part, color=colour, label=words.theme(theme))
    figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=9, handlelength=1)
    figure.set_figheight(3.9)
    _mark_decades(axes, list(trend.themes))
    return figure
