"""From songs to a `Trend`."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from louvor.errors import InputError, UsageError
from louvor.songs.labels import THEMES
from louvor.songs.song import Song
from louvor.studies.trend import cautions
from louvor.studies.trend.correction import ErrorRates, held_out_rates
from louvor.studies.trend.forecast import DEFAULT_YEAR, Forecast, forecast
from louvor.studies.trend.gathering import Gathering
from louvor.studies.trend.lines import pooled, within_author
from louvor.studies.trend.result import Length, Part, Trend
from louvor.studies.trend.sample import UNKNOWN, Sample
from louvor.studies.trend.shares import shares

if TYPE_CHECKING:
    from louvor.inference.classifier import Classifier

VEIGA_LENGTHS = (150, 231, 512)
_MOST_SOURCES = 10
_MAJOR_SOURCE = 0.1  # of the songs


def study(
    songs: Iterable[Song],
    classifier_factory: Callable[[], Classifier],
    *,
    source: str | None = None,
    since: int | None = None,
    until: int | None = None,
    forecast_year: int = DEFAULT_YEAR,
    lengths: Sequence[int] = (),
    ignore_labels: bool = False,
) -> Trend:
    """Study how the share of worship in `songs` changes over time.

    A song's own label is used unless `ignore_labels` is set; `classifier_factory` is called once, and only
    if some song needs the model. `source` keeps the songs of one source, and `since` and `until` those of
    some years, both included. `lengths`, in tokens, asks how the model's verdicts depend on how much it
    reads. Raises `InputError` if no song can be studied.
    """
    found = Gathering(classifier_factory, source, since, until, ignore_labels, lengths)
    found.read(songs)
    _require_rows(found, source)
    *columns, themes = zip(*found.rows, strict=True)
    year, author, sources, label, predicted = map(np.array, columns)
    rates = held_out_rates(found.classifier.folder) if found.counts.predicted else None
    correction = rates if rates and rates.usable else None
    sample = Sample(year, author, label, predicted, correction or ErrorRates())

    decades = shares(sample, sample.decade)
    outlook = forecast(sample, decades, forecast_year)
    if not outlook.withheld and _sources_follow_each_other(year, sources):
        outlook = Forecast(forecast_year, withheld="mixed")
    trend = Trend(
        counts=found.counts,
        decades=decades,
        years=shares(sample, year),
        pooled=pooled(sample),
        within_author=within_author(sample),
        forecast=outlook,
        decade_authors={d: len(np.unique(author[sample.named & (sample.decade == d)])) for d in decades},
        themes=_themes(sample.decade.tolist(), themes),
        authors=_authors(sample.where(sample.named), found.authors.spellings),
        sources=_sources(sample, sources, found.sources.spellings),
        source=source,
        label_sources=dict(found.label_sources),
        correction=correction,
        lengths=_lengths(found.by_length, lengths),
    )
    notes = [
        *cautions.on_sources(trend),
        *cautions.on_labels(trend, rates),
        *cautions.on_songs_left_out(found, bool(lengths)),
        *cautions.on_decades(trend, sample),
        *cautions.on_authors(sample, found.authors.spellings),
    ]
    return replace(trend, notes=notes)


def _require_rows(found: Gathering, source: str | None) -> None:
    counts = found.counts
    if not counts.read:
        raise InputError("no song to study: the input holds none")
    if counts.other_sources == counts.read:
        others = ", ".join(found.sources.spellings[1 : 1 + _MOST_SOURCES])
        hint = f"the sources are {others}" if others else "there is no source column"
        raise UsageError(f"no song has the source {source!r}; {hint}")
    if counts.other_years and not found.rows and not counts.unjudged:
        raise UsageError(f"none of the {counts.other_years:,} dated songs lies in the years asked for")
    if not found.rows:
        raise InputError(
            f"no song to study: {counts.undated:,} have no year, and {counts.unjudged:,} have neither "
            "a label nor lyrics that can be judged; a trend needs a year column, and labels or lyrics"
        )


def _themes(decades: list[int], themes: Sequence[str | None]) -> dict[int, dict[str, int]]:
    counts = Counter(zip(decades, themes, strict=True))
    themed = sorted({decade for decade, theme in counts if theme})
    return {decade: {theme: counts[decade, theme] for theme in THEMES} for decade in themed}


def _authors(named: Sample, names: list[str]) -> list[Part]:
    if not len(named):
        return []
    first, last = np.full(len(names), named.year.max()), np.full(len(names), named.year.min())
    np.minimum.at(first, named.author, named.year)
    np.maximum.at(last, named.author, named.year)
    found = shares(named, named.author, by_author=False)
    parts = (Part(names[key], int(first[key]), int(last[key]), share) for key, share in found.items())
    return sorted(parts, key=lambda part: (-part.share.n, part.name))


def _sources(sample: Sample, sources: np.ndarray, names: list[str]) -> list[Part]:
    """The largest sources, each studied apart. Songs with no source make one with no name."""
    if (sources == UNKNOWN).all():
        return []
    parts = []
    for key, _ in Counter(sources.tolist()).most_common(_MOST_SOURCES):
        own = sample.where(sources == key)
        share = shares(own, np.zeros_like(own.year))[0]
        name = "" if key == UNKNOWN else names[key]
        parts.append(Part(name, int(own.year.min()), int(own.year.max()), share, pooled(own)))
    return parts


def _sources_follow_each_other(year: np.ndarray, sources: np.ndarray) -> bool:
    """Whether two large sources lie mostly in different years, so that source and time are confounded."""
    keys, n = np.unique(sources, return_counts=True)
    middles = [np.percentile(year[sources == key], [25, 75]) for key in keys[n >= _MAJOR_SOURCE * len(year)]]
    return any(one[1] < other[0] for one in middles for other in middles)


def _lengths(rows: list[tuple[int, ...]], lengths: Sequence[int]) -> list[Length]:
    if not rows:
        return []
    year, author, *readings = np.array(rows).T
    found = []
    for tokens, label in zip((None, *lengths), readings, strict=True):
        sample = Sample(year, author, label, np.ones(len(year), dtype=bool))
        changed = int((label != readings[0]).sum())
        found.append(Length(tokens, changed, shares(sample, sample.decade), pooled(sample)))
    return found
