import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from louvor.annotation import coefficients
from louvor.annotation.agreement import measure
from louvor.annotation.ratings import Ratings

YES, NO = "Adoração", "Não Adoração"
# Veiga (2024): the cross-table 4.1, and the votes for worship, of six, in tables 5.1 and 5.2.
TABLE_4_1 = [(YES, YES)] * 40 + [(YES, NO)] * 10 + [(NO, YES)] * 5 + [(NO, NO)] * 45
TABLE_5_1 = [4, 4, 6, 5, 5, 5, 4, 5, 4, 4, 4, 5]
TABLE_5_2 = [6, 5, 6, 5, 5, 5, 5, 5, 0, 1, 1, 5]
COEFFICIENTS = ("cohen_kappa", "fleiss_kappa", "krippendorff_alpha")


@pytest.fixture(autouse=True)
def few_draws(monkeypatch):
    monkeypatch.setattr(coefficients, "_MOST_DRAWS", 50)


@pytest.fixture
def agreement(cli, table):
    def run(rows, *options):
        result = cli("agreement", table(*rows), "--format", "json", *options)
        assert result.code == 0, result.err
        return json.loads(result.out, parse_constant=pytest.fail)

    return run


def test_veigas_cohen(agreement):
    result = agreement([["annotator 1", "annotator 2"], *TABLE_4_1])
    assert result["cohen_kappa"] == pytest.approx(0.70)
    kappa = result["coefficients"]["cohen_kappa"]
    assert (kappa["low"], kappa["high"]) == pytest.approx((0.56, 0.84), abs=0.005)
    assert kappa["wording"] == "substantial"


@pytest.mark.parametrize(("votes", "expected"), [(TABLE_5_1, -0.1243), (TABLE_5_2, 0.4250)])
def test_veigas_fleiss_in_every_layout(agreement, votes, expected):
    labels = [[YES] * count + [NO] * (6 - count) for count in votes]
    wide = [["id", *"abcdef"], *([n, *row] for n, row in enumerate(labels))]
    long = [
        ["id", "annotator", "label"],
        *([n, *vote] for n, row in enumerate(labels) for vote in enumerate(row)),
    ]
    counted = [["Música", YES, NO], *([f"Música {n}", count, 6 - count] for n, count in enumerate(votes))]
    counted.append(["Total", sum(votes), 72 - sum(votes)])
    for rows in (wide, long, counted):
        result = agreement(rows)
        assert (result["fleiss_kappa"], result["cohen_kappa"]) == (pytest.approx(expected, abs=5e-5), None)
        fleiss = result["coefficients"]["fleiss_kappa"]
        assert fleiss["low"] < fleiss["value"] < fleiss["high"]


def test_gaps_leave_alpha_only(agreement):
    rows = [
        ["id", "a", "b", "c"],
        [1, "x", "x", "x"],
        [2, "y", "y", "NA"],
        [3, "x", "", "y"],
        [4, "x", "-", ""],
    ]
    result = agreement(rows)
    # Of seven pairable votes, four x and three y, one pair differs: 1 - 6 * 1 / (4 * 3).
    assert [result[name] for name in COEFFICIENTS] == [None, None, pytest.approx(0.5)]
    assert [(song["id"], song["votes"]) for song in result["disputed"]] == [("3", {"x": 1, "y": 1})]
    assert [pair["songs"] for pair in result["pairs"]] == [2, 2, 1]


def test_spellings_agree_and_the_last_repeat_counts(agreement):
    rows = [[1, "A", "ADORACAO"], [1, "b", 1], [2, "a", "worship"], [2, "a ", "0"], [2, "B", "não adoração"]]
    result = agreement([["id", "Anotador", "Rótulo"], *rows])
    assert (result["cohen_kappa"], result["labels"]) == (1, ["not_worship", "worship"])
    assert "again" in result["notes"][0]


def test_one_label_only_defines_nothing(agreement):
    result = agreement([["id", "a", "b"], [1, "x", "x"], [2, "x", "X"]])
    assert ([result[name] for name in COEFFICIENTS], result["observed"]) == ([None] * 3, 1)


def test_words_are_weighted_only_when_ordered(agreement):
    pairs = [(0, 0), (1, 2), (2, 2), (0, 1), (1, 1), (2, 0)]
    names = ["low", "mid", "high"]
    rows = [["a", "b"], *([names[a], names[b]] for a, b in pairs)]
    assert agreement(rows)["cohen_kappa_linear"] is None
    expected = cohen_kappa_score(*zip(*pairs, strict=True), weights="linear")
    assert agreement(rows, "--order", "low,mid,high")["cohen_kappa_linear"] == pytest.approx(expected)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(8, 11), st.integers(8, 11)), max_size=30))
def test_kappas_match_scikit_learn(pairs):
    pairs = [*pairs, (8, 9), (10, 11)]
    result = measure(
        Ratings({str(n): {"a": str(a), "b": f"{b},0"} for n, (a, b) in enumerate(pairs)})
    ).to_json()
    for weights, name in {None: "", "linear": "_linear", "quadratic": "_quadratic"}.items():
        assert result[f"cohen_kappa{name}"] == pytest.approx(
            cohen_kappa_score(*np.array(pairs).T, weights=weights)
        )


def test_landis_and_koch():
    found = [coefficients.wording(value) for value in (-0.12, 0, 0.2, 0.21, 0.425, 0.8, 0.81)]
    assert found == ["poor", "slight", "slight", "fair", "moderate", "substantial", "almost perfect"]


def test_the_readable_report(cli, table):
    rows = ([n, f"Hino {n}", *pair, "ok"] for n, pair in enumerate(TABLE_4_1))
    out = cli("agreement", table(["id", "título", "a", "b", "obs"], *rows), "--disputed", "1").out
    assert all(part in out for part in ("0.7000", "0.56 to 0.84", "substantial", "a / b", "Hino 40"))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["id", "a", "b"]], "no rows"),
        ([["id", "label"], [1, 1]], "two or more people"),
        ([["id", "annotator", "label"], [1, "a", 1], [2, "b", 1]], "no song has labels from two"),
        ([["id", "annotator", "label"], [1, "", 1]], "no annotator"),
        ([["id", "user", "label"], [1, "a", 1], [1, "b", 0]], "head it 'annotator'"),
        ([["", "id", "a", "b"], *([n, f"s{n}", n % 2, 1] for n in range(8))], "--annotators"),
        ([["id", "a", "b", "label"], [1, 1, 1, 1]], "--annotators"),
        ([["id", YES, NO], [1, "x", 2]], "not a count"),
    ],
)
def test_a_doubtful_table_gets_one_line(cli, table, rows, message):
    result = cli("agreement", table(*rows))
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert message in result.err
