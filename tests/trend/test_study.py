import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from louvor.errors import InputError, UsageError
from louvor.songs.song import Song
from louvor.studies.trend import VEIGA_LENGTHS, study
from louvor.studies.trend.correction import ErrorRates
from louvor.studies.trend.lines import pooled
from louvor.studies.trend.sample import Sample
from louvor.studies.trend.shares import shares
from louvor.studies.trend.summary import Summary
from louvor.studies.trend.wording import Words


def no_model():
    raise AssertionError("no song needs the model")


def song(year, label, author=None, **extra):
    return Song("1", "", None, author, year, {"label": label} | extra)


def notes(trend):
    return {note["code"]: note["text"] for note in trend.to_json()["notes"]}


def test_slopes_are_those_of_least_squares(make_songs):
    songs = make_songs()
    trend = study(songs, no_model)
    decade, label = np.array([(s.year / 10, 100 * s.extra["label"]) for s in songs]).T
    dummies = np.eye(30)[np.arange(len(songs)) % 30]
    assert trend.pooled.slope == pytest.approx(np.polyfit(decade, label, 1)[0])
    assert trend.within_author.slope == pytest.approx(np.linalg.lstsq(np.c_[decade, dummies], label)[0][0])


@pytest.mark.parametrize("worship", [0, 3, 12])
def test_songs_by_different_authors_get_wilsons_interval(worship):
    found = study([song(1990, int(i < worship), f"Grupo {i}") for i in range(12)], no_model).decades[1990]
    assert (found.low, found.high) == pytest.approx(binomtest(worship, 12).proportion_ci(method="wilson"))


def test_three_songs_do_not_bend_the_line(make_songs):
    songs = make_songs()
    bent = study([*songs, *(song(1965, 0, "Grupo 1") for _ in range(3))], no_model)
    assert bent.pooled.slope == pytest.approx(study(songs, no_model).pooled.slope, abs=0.3)
    assert bent.years[1965].n == 3
    assert bent.years[1965].high > 0.5
    assert "thin_leverage" not in notes(bent)


def test_stray_songs_far_from_the_rest_are_pointed_out_and_can_be_left_out(make_songs):
    songs = [*make_songs(200), *(song(1850, 0, f"Grupo {i}") for i in range(3))]
    assert "only 3 songs" in notes(study(songs, no_model))["thin_leverage"]
    kept = study(songs, no_model, since=1970, until=1999)
    assert list(kept.decades) == [1970, 1980, 1990]
    assert kept.counts.other_years == sum(not 1970 <= s.year <= 1999 for s in songs)


def test_every_song_is_counted(make_songs, make_model):
    odd = [song(None, 1), song(199, 1), song(1990, None), Song("x", "Am G", year=1990)]
    trend = study([*make_songs(50), *make_songs(30, labelled=False), *odd], make_model())
    assert vars(trend.counts) == {
        **{"read": 84, "other_sources": 0, "undated": 2, "other_years": 0},
        **{"unjudged": 2, "labelled": 50, "predicted": 30},
    }
    assert {"undated", "odd_years", "unjudged"} <= notes(trend).keys()


def test_the_model_is_not_loaded_for_undated_or_empty_songs(make_songs):
    trend = study([*make_songs(30), Song("x", "Cantarei"), song(1990, "")], no_model)
    assert trend.counts.predicted == 0


@pytest.mark.parametrize("songs", [{"n": 10}, {"years": (1990, 1993)}])
def test_too_little_data_gets_no_line(make_songs, songs):
    trend = study(make_songs(**songs), no_model)
    assert trend.pooled.slope is trend.within_author.slope is trend.forecast.share is None
    assert "Too little data" in Summary(trend, Words("en")).text()


def test_a_slope_cannot_rest_on_one_author(make_songs):
    others = [song(2000, i % 2, f"Coral {i}") for i in range(40)]
    trend = study([*make_songs(100, authors=1), *others], no_model)
    assert trend.pooled.slope is trend.within_author.slope is None


def test_one_author_alone_can_be_studied(make_songs):
    trend = study(make_songs(authors=1), no_model)
    assert trend.within_author.slope == pytest.approx(trend.pooled.slope)
    assert trend.pooled.low < -5 < trend.pooled.high < 0
    assert list(notes(trend)) == ["one_author"]


def test_spellings_of_an_author_are_one_and_placeholders_are_none():
    names = ["Grupo Á", "GRUPO  A", "grupo a", "Desconhecido", "N/A", "-", None]
    trend = study([song(1990, 1, name) for name in names], no_model)
    assert [(author.name, author.share.n) for author in trend.authors] == [("Grupo Á", 3)]


def test_without_authors_only_the_pooled_slope_is_given(make_songs):
    trend = study([replace(s, author=None) for s in make_songs()], no_model)
    assert trend.pooled.high < 0
    assert trend.within_author.slope is None
    assert "too narrow" in notes(trend)["authors_unknown"]


def test_an_author_who_carries_a_decade_is_named(make_songs):
    songs = [*make_songs(), *make_songs(30, authors=1, years=(1960, 1970)), song(1965, 1, "Coral")]
    assert notes(study(songs, no_model)) == {
        "carried_by_one": "One author carries the 1960s: Grupo 0, with 30 of 31 songs."
    }


def test_sources_are_told_apart(make_songs):
    songs = [*make_songs(300, years=(1930, 1970), source="Hinário"), *make_songs(source="discos")]
    mixed, hymns = study(songs, no_model), study(songs, no_model, source="hinario")
    assert "discos, Hinário" in notes(mixed)["mixed_sources"]
    assert mixed.forecast.withheld == "mixed"
    assert mixed.sources[1].pooled.slope == pytest.approx(hymns.pooled.slope)
    assert (hymns.counts.labelled, hymns.counts.other_sources) == (300, 1200)
    assert "mixed_sources" not in notes(hymns)
    with pytest.raises(UsageError, match="the sources are Hinário, discos"):
        study(songs, no_model, source="rádio")


@pytest.mark.parametrize("column", [{"label_source": "model"}, {"p_worship": 0.0}, {"prob. adoração": "0,9"}])
def test_labels_from_a_model_are_called_so(make_songs, column):
    (text,) = notes(study(make_songs(**column), no_model)).values()
    assert "model-labelled" in text.lower()


def test_forecast_follows_the_trend(make_songs):
    found = study(make_songs(6000), no_model, forecast_year=2035).forecast
    assert found.low < 0.65 - 0.005 * 65 < found.high < found.low + 0.15


def steps(*tenths):
    """A thousand songs a decade from 1970, with these tenths of worship."""
    return [
        song(1970 + 10 * decade + i // 100, int(i % 10 < worship))
        for decade, worship in enumerate(tenths)
        for i in range(1000)
    ]


def test_a_steep_forecast_stays_above_zero():
    assert 0 < study(steps(9, 7, 4, 2, 1), no_model, forecast_year=2040).forecast.low < 0.05


@pytest.mark.parametrize(
    ("tenths", "year", "reason"),
    [
        ((5, 5, 5, 5, 5), 2015, "not_ahead"),
        ((5, 5), 1995, "few_decades"),
        ((5, 5, 5), 2030, "too_far"),
        ((10, 10, 10, 10, 10), 2030, "one_sided"),
        ((10, 10, 10, 0, 0), 2030, "one_sided"),
        ((8, 4, 1, 4, 8), 2030, "misfit"),
    ],
)
def test_forecast_is_withheld(tenths, year, reason):
    found = study(steps(*tenths), no_model, forecast_year=year).forecast
    assert (found.withheld, found.share) == (reason, None)


def test_only_predicted_songs_are_corrected(make_songs, make_model):
    labelled, predicted = make_songs(300, years=(1960, 1970)), make_songs(6000, labelled=False)
    model = make_model(miss=0.3, held_out=True, confusion=[[500, 0], [150, 350]])
    trend = study(labelled + predicted, model)
    truth = study(labelled + make_songs(6000), no_model)
    assert trend.decades[1960].share == truth.decades[1960].share
    for decade, found in trend.decades.items():
        assert found.share == pytest.approx(truth.decades[decade].share, abs=0.04)
    assert "1,000 held-out songs" in notes(trend)["corrected"]


def test_a_small_evaluation_widens_the_intervals(make_songs, make_model):
    def widths(scale, **more):
        model = make_model(0.2, held_out=True, confusion=[[9 * scale, scale], [2 * scale, 8 * scale]], **more)
        trend = study(make_songs(6000, labelled=False), model)
        return np.array([part.high - part.low for part in (trend.decades[1990], trend.pooled)])

    assert (widths(4) > widths(400)).all()
    assert (widths(400, metrics={"recall_worship": {"low": 0.7, "high": 0.9}}) > widths(400)).all()


@pytest.mark.parametrize(
    ("evaluation", "code"),
    [
        ({}, "uncorrected"),
        ({"held_out": False, "confusion": [[90, 10], [30, 70]]}, "uncorrected"),
        ({"held_out": None, "confusion": [[90, 10], [30, 70]]}, "uncorrected"),
        ({"held_out": True, "confusion": [[0, 0], [30, 70]]}, "uncorrected"),
        ({"held_out": True, "confusion": [[50, 50], [50, 50]]}, "weak_model"),
    ],
)
def test_without_a_sound_evaluation_shares_are_said_to_be_uncorrected(
    make_songs, make_model, evaluation, code
):
    trend = study(make_songs(labelled=False), make_model(**evaluation))
    assert trend.decades == study(make_songs(), no_model).decades
    assert "uncorrected" in notes(trend)[code]


def test_a_damaged_evaluation_is_named(make_songs, make_model):
    with pytest.raises(InputError, match=r"evaluation\.json is damaged"):
        study(make_songs(labelled=False), make_model(held_out=True, confusion=[1]))


def test_labels_can_be_ignored(make_songs, make_model):
    assert study(make_songs(50), make_model(), ignore_labels=True).counts.predicted == 50


def test_input_length_is_varied_over_labelled_songs_too(make_songs, make_model):
    songs = make_songs()
    worship = sum(s.extra["label"] for s in songs)
    lengths = study(songs, make_model(), lengths=VEIGA_LENGTHS).lengths
    assert [(row.tokens, row.changed) for row in lengths] == [(None, 0), (150, worship), (231, 0), (512, 0)]


ROWS = st.lists(
    st.tuples(
        st.sampled_from([1900, 1971, 1985, 1999, 2000, 2019]), st.integers(-1, 4), *[st.booleans()] * 2
    ),
    min_size=1,
    max_size=20,
)


@pytest.mark.filterwarnings("error")
@given(ROWS, st.sampled_from([1, 15]))
def test_any_songs_give_a_sound_study_whatever_their_order(rows, copies):
    songs = [song(year, label, f"Grupo {who}" if who >= 0 else None) for year, who, label, _ in rows] * copies
    trend, backwards = study(songs, no_model), study(songs[::-1], no_model)
    json.dumps(trend.to_json(), allow_nan=False)
    assert sum(share.n for share in trend.decades.values()) == len(songs)
    assert vars(backwards.pooled) == pytest.approx(vars(trend.pooled), abs=1e-6)
    assert Summary(trend, Words("pt")).text().startswith("Músicas estudadas")


@pytest.mark.filterwarnings("error")
@given(ROWS)
def test_swapping_the_labels_mirrors_corrected_estimates(rows):
    year, author, label, predicted = map(np.array, zip(*rows * 4, strict=True))
    sample = Sample(year, author, 1 * label, predicted, ErrorRates(0.8, 0.1, 0.002, 0.001))
    mirror = Sample(year, author, 1 - label, predicted, ErrorRates(0.9, 0.2, 0.001, 0.002))
    mirrored = shares(mirror, year)
    for key, found in shares(sample, year).items():
        assert 0 <= found.low <= found.share <= found.high <= 1
        assert found.high - found.low > 0.01
        assert found.low == pytest.approx(1 - mirrored[key].high)
    assert (pooled(sample).low or 0) == pytest.approx(-(pooled(mirror).high or 0))
