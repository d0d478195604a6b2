"""On simulated songs with a known truth, the 95% intervals hold it about 95% of the time.

Run this file with Python to print the table in docs/trend.md.
"""

# ruff: noqa: T201

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pytest

from louvor.studies.trend.correction import ErrorRates
from louvor.studies.trend.forecast import forecast
from louvor.studies.trend.lines import pooled, within_author
from louvor.studies.trend.sample import UNKNOWN, Sample
from louvor.studies.trend.shares import shares

UNEQUAL = tuple(2 + 170 // np.arange(1, 38))


@dataclass(frozen=True)
class World:
    sizes: tuple = UNEQUAL
    base: float = 0.5  # the share in 1995
    slope: float = -0.03  # per decade, within an author
    newcomers: float = 0.0  # per decade: how much more worship an author who starts later writes
    spread: float = 0.25  # how far authors differ
    unnamed: float = 0.0
    predicted: float = 0.0
    mirrored: bool = False


WORLDS = {
    "40 equal authors": World(sizes=(20,) * 40),
    "37 unequal authors": World(),
    "Authors no different": World(spread=0),
    "6 unequal authors": World(sizes=(200, 90, 50, 30, 20, 10)),
    "One author has 60%": World(sizes=(450,) + (15,) * 20),
    "Confounded": World(slope=0.04, newcomers=-0.14, spread=0.1),
    "40% with no author": World(unnamed=0.4),
    "75% with no author": World(unnamed=0.75),
    "Share near 3%": World(base=0.03, slope=-0.003, spread=0.02),
    "Share near 97%": World(base=0.03, slope=-0.003, spread=0.02, mirrored=True),
    "Half predicted": World(predicted=0.5),
    "All predicted, 6,000 songs": World(sizes=(10,) * 600, base=0.35, spread=0.15, predicted=1),
}


def measured_rates(rng, hit=0.85, false_alarm=0.08, each=150):
    hit, false_alarm = rng.binomial(each, [hit, false_alarm]) / each
    variances = [(rate * each + 2) * ((1 - rate) * each + 2) / (each + 4) ** 3 for rate in (hit, false_alarm)]
    return ErrorRates(hit, false_alarm, *variances)


def draw(world, rng):
    """A sample, and each song's chance of worship before its author's own leaning is added."""
    authors = len(world.sizes)
    author = np.repeat(np.arange(authors), world.sizes)
    n = len(author)
    start = rng.integers(1970, 2001, authors)[author]
    year = start + rng.integers(0, 20, n)
    expected = world.base + world.slope * (year - 1995) / 10 + world.newcomers * (start - 1985) / 10
    leaning, drift = rng.uniform(-world.spread, world.spread, (2, authors))[:, author]
    label = rng.random(n) < expected + leaning + drift * (year - start - 10) / 40
    if world.mirrored:
        label, expected = ~label, 1 - expected
    predicted = rng.random(n) < world.predicted
    label = np.where(predicted, rng.random(n) < np.where(label, 0.85, 0.08), label)
    author = np.where(rng.random(n) < world.unnamed, UNKNOWN, author)
    return Sample(year, author, label.astype(int), predicted, measured_rates(rng)), expected


def coverage(world, draws):
    rng = np.random.default_rng(0)
    held = defaultdict(list)
    for _ in range(draws):
        sample, expected = draw(world, rng)
        truths = {
            pooled: 1000 * np.polyfit(sample.year, expected, 1)[0],
            within_author: 100 * world.slope * (-1 if world.mirrored else 1),
        }
        for estimator, truth in truths.items():
            found = estimator(sample)
            held[estimator.__name__].append(found.low <= truth <= found.high)
        for name, periods in (("decades", sample.decade), ("years", sample.year)):
            for period, found in shares(sample, periods).items():
                held[name].append(found.low <= expected[periods == period].mean() <= found.high)
    return {name: np.mean(hits) for name, hits in held.items()}


@pytest.mark.parametrize("name", WORLDS)
def test_intervals_hold_the_truth(name):
    assert min(coverage(WORLDS[name], 200).values()) >= 0.9


def test_intervals_are_no_wider_than_needed_with_many_equal_authors():
    assert all(0.93 <= held <= 0.975 for held in coverage(WORLDS["40 equal authors"], 600).values())


def test_the_two_slopes_part_when_the_authors_change():
    sample, _ = draw(replace(WORLDS["Confounded"], sizes=(100,) * 200), np.random.default_rng(0))
    assert pooled(sample).high < 0 < within_author(sample).low


def forecast_coverage(draws):
    """How often a forecast holds the truth, where 37 unequal authors do follow a logistic curve."""
    rng = np.random.default_rng(0)
    held = []
    for _ in range(draws):
        sample, _ = draw(World(), rng)
        chance = 1 / (1 + np.exp(0.015 * (np.append(sample.year, 2030) - 1995)))
        label = rng.random(len(sample)) < chance[:-1] + rng.uniform(-0.2, 0.2, 37)[sample.author]
        sample = replace(sample, label=label.astype(int))
        found = forecast(sample, shares(sample, sample.decade), 2030)
        if not found.withheld:
            held.append(found.low <= chance[-1] <= found.high)
    return np.mean(held), len(held)


def test_forecasts_hold_the_truth():
    held, given = forecast_coverage(300)
    assert held >= 0.9
    assert given > 150


if __name__ == "__main__":
    for name, world in WORLDS.items():
        print(f"| {name} |", *(f"{100 * held:.1f} |" for held in coverage(world, 2000).values()))
    print("Forecasts: {:.1%} of the {} given".format(*forecast_coverage(2000)))
