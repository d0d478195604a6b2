"""The study's findings and tables as text, which the terminal and the HTML report both show."""

import textwrap
from dataclasses import dataclass

from louvor.songs.labels import THEMES
from louvor.songs.printable import printable
from louvor.studies.trend.result import Part, Trend
from louvor.studies.trend.shares import Share
from louvor.studies.trend.wording import Words

MOST_AUTHORS = 200
_WIDTH = 100

Table = list[list[str]]  # the header, and then the rows


@dataclass(frozen=True)
class Summary:
    """A `Trend` put into `words`."""

    trend: Trend
    words: Words

    def scope(self) -> str:
        """Which songs were studied."""
        trend, counts = self.trend, self.trend.counts
        source = "" if trend.source is None else self.words("source_scope", name=trend.source) + " "
        return source + self.words(
            "scope",
            n=counts.labelled + counts.predicted,
            first=str(min(trend.years)),
            last=str(max(trend.years)),
            labelled=counts.labelled,
            predicted=counts.predicted,
        )

    def findings(self) -> dict[str, str]:
        """The two slopes and the forecast, each under its heading."""
        trend, words = self.trend, self.words
        mixed = (
            f" {words('see_sources')}" if len(trend.sources) > 1 and trend.pooled.slope is not None else ""
        )
        return {
            words("pooled"): words.finding("pooled", trend.pooled) + mixed,
            words("within_author"): words.finding("within_author", trend.within_author),
            words("forecast", year=str(trend.forecast.year)): words.outlook(trend.forecast),
        }

    def _header(self, first: str, *more: str) -> list[str]:
        return [self.words(key) for key in (first, "songs", "worship", "interval", *more)]

    def _cells(self, share: Share) -> list[str]:
        return [self.words.number(share.n), self.words.number(share.share), self.words.interval(share)]

    def _part(self, part: Part) -> list[str]:
        years = f"{part.first}–{part.last}" if part.first < part.last else str(part.first)
        slope = [self.words.slope(part.pooled)] if part.pooled else []
        return [part.name or "?", *self._cells(part.share), years, *slope]

    def decades(self) -> Table:
        """The share in each decade."""
        return [self._header("decade", "authors")] + [
            [str(decade), *self._cells(share), self.words.number(self.trend.decade_authors[decade])]
            for decade, share in self.trend.decades.items()
        ]

    def years(self) -> Table:
        """The share in each year."""
        return [self._header("year")] + [
            [str(y), *self._cells(share)] for y, share in self.trend.years.items()
        ]

    def authors(self) -> Table:
        """The share of each of the largest authors."""
        return [self._header("author", "years"), *map(self._part, self.trend.authors[:MOST_AUTHORS])]

    def sources(self) -> Table:
        """Each source's slope and share. The slope comes first, so that a phone shows it."""
        table = [self._header("source", "years", "per_decade"), *map(self._part, self.trend.sources)]
        return [[name, slope, *cells] for name, *cells, slope in table]

    def themes(self) -> Table:
        """How many songs of each decade have each theme."""
        words, themes = self.words, self.trend.themes
        return [[words("theme"), *map(str, themes)]] + [
            [words.theme(theme), *(words.number(counts[theme]) for counts in themes.values())]
            for theme in THEMES
        ]

    def lengths(self) -> Table:
        """Each decade's share, and the slope, at each input length."""
        words, lengths = self.words, self.trend.lengths
        names = [
            words("tokens", n=length.tokens) if length.tokens else words("whole_song") for length in lengths
        ]
        table = [[words("decade"), words("songs"), *names]]
        for decade, whole in lengths[0].decades.items():
            found = (length.decades[decade] for length in lengths)
            cells = (f"{words.number(share.share)} ({words.interval(share)})" for share in found)
            table.append([str(decade), words.number(whole.n), *cells])
        table.append([words("per_decade"), "", *(words.slope(length.pooled) for length in lengths)])
        table.append([words("changed"), "", *(words.number(length.changed) for length in lengths)])
        return table

    def text(self) -> str:
        """The study for a terminal."""
        trend, words = self.trend, self.words
        blocks = [_wrap(self.scope()), _aligned(self.decades())]
        blocks += [f"{heading}\n{_wrap(finding, '  ')}" for heading, finding in self.findings().items()]
        if len(trend.sources) > 1:
            blocks.append(_aligned(self.sources()))
        if trend.lengths:
            blocks.append(
                f"{words('by_length')}\n{_wrap(words('length_help'), '  ')}\n{_aligned(self.lengths())}"
            )
        if trend.notes:
            blocks.append("\n".join([words("cautions"), *(_wrap(words.note(n), "- ") for n in trend.notes)]))
        return "\n\n".join(blocks)


def _wrap(text: str, indent: str = "") -> str:
    return textwrap.fill(printable(text), _WIDTH, initial_indent=indent, subsequent_indent=" " * len(indent))


def _aligned(table: Table) -> str:
    table = [list(map(printable, row)) for row in table]
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    lines = (
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths, strict=True)]) for name, *cells in table
    )
    return "\n".join(lines)
