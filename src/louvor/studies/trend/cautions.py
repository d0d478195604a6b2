"""What a reader must know before trusting the figures."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from louvor.studies.trend.correction import ErrorRates
from louvor.studies.trend.forecast import FEWEST_IN_DECADE
from louvor.studies.trend.gathering import Gathering
from louvor.studies.trend.result import Trend
from louvor.studies.trend.sample import Sample
from louvor.studies.trend.wording import Note

_FEW = 3
_MUCH = 0.25


def on_sources(trend: Trend) -> Iterator[Note]:
    """Whether sources are mixed."""
    if len(trend.sources) > 1:
        yield Note("mixed_sources", names=", ".join(source.name or "?" for source in trend.sources))


def on_labels(trend: Trend, rates: ErrorRates | None) -> Iterator[Note]:
    """Where the labels came from, and whether the predicted ones were corrected."""
    for origin in ("model", "classifier", "invented"):
        if n := trend.label_sources.get(origin):
            yield Note(f"{origin}_labels", n=n)
    if not (n := trend.counts.predicted):
        return
    if rates is None:
        yield Note("uncorrected", n=n)
    else:
        code = "corrected" if trend.correction else "weak_model"
        yield Note(code, n=n, songs=rates.songs, hit=rates.hit, false_alarm=rates.false_alarm)


def on_songs_left_out(found: Gathering, lengths_asked: bool) -> Iterator[Note]:
    """Which songs the figures do not cover."""
    counts = found.counts
    if counts.undated:
        yield Note("undated", n=counts.undated, total=counts.read - counts.other_sources)
    if found.odd_years:
        yield Note("odd_years", n=found.odd_years)
    if counts.other_years:
        yield Note("other_years", n=counts.other_years)
    if counts.unjudged:
        yield Note("unjudged", n=counts.unjudged)
    if lengths_asked and not found.by_length:
        yield Note("no_lengths")


def on_decades(trend: Trend, sample: Sample) -> Iterator[Note]:
    """The decades with very few songs, and whether they lie far enough out to steer the pooled slope."""
    thin = [decade for decade, share in trend.decades.items() if share.n < FEWEST_IN_DECADE]
    if not thin:
        return
    yield Note("thin_decades", names=", ".join(map(str, thin)))
    inside, leverage = np.isin(sample.decade, thin), (sample.year - sample.year.mean()) ** 2
    if trend.pooled.slope is not None and inside.mean() < _MUCH < (
        weight := leverage @ inside / leverage.sum()
    ):
        yield Note("thin_leverage", n=int(inside.sum()), weight=float(weight))


def on_authors(sample: Sample, names: list[str]) -> Iterator[Note]:
    """Missing authors, and the decades in which a few authors hold most of the songs."""
    unnamed = int((~sample.named).sum())
    if sample.authors == 1 and not unnamed:
        yield Note("one_author", names=names[sample.author[0]])
        return
    if not sample.grouped:
        yield Note("authors_unknown")
    elif unnamed:
        yield Note("some_unnamed", n=unnamed)
    for decade, total in sorted(Counter(sample.decade.tolist()).items()):
        if total < FEWEST_IN_DECADE:
            continue
        largest = Counter(sample.author[sample.named & (sample.decade == decade)].tolist()).most_common(_FEW)
        for count, n in enumerate(accumulate(songs for _, songs in largest), 1):
            if 2 * n > total:
                who = ", ".join(names[author] for author, _ in largest[:count])
                code = "carried_by_one" if count == 1 else "carried_by_few"
                yield Note(code, decade=str(decade), authors=count, names=who, n=n, total=total)
                break
