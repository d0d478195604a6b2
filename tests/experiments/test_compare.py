import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, roc_auc_score

from louvor.corpus.entry import Entry
from louvor.corpus.store import load_split
from louvor.studies.compare import Comparison
from louvor.studies.experiments import trials
from louvor.studies.experiments.catalogue import Spec, parse
from louvor.studies.experiments.figures import rows_of
from louvor.studies.experiments.networks import _Pooled
from louvor.studies.experiments.sample import Sample, two_columns
from louvor.studies.experiments.trials import Outcome, Trial


@pytest.fixture
def compare(cli, sample_corpus, tmp_path):
    def run(*args, code=0):
        result = cli("compare", sample_corpus, "-o", tmp_path / "out", "--format", "json", *args)
        assert result.code == code, result.err
        return json.loads(result.out) if result.out else result.err

    return run


def sample_of(labels):
    return Sample([Entry(str(i), str(i), "", label=int(x)) for i, x in enumerate(labels)], [""] * len(labels))


def separable(count, seed):
    random = np.random.default_rng(seed)
    filler = ["rio", "casa", "vento", "porta", "campo", "noite", "barco", "pedra"]
    texts = [
        " ".join([*random.choice(filler, 3), ("vai contar ao teu amigo", "eu te louvo meu rei")[i % 2]])
        for i in range(count)
    ]
    return Sample([Entry("", text, "", label=i % 2) for i, text in enumerate(texts)], [""] * count)


@pytest.mark.parametrize(
    "spec", parse(["keywords", "baseline", "classical", "course"], trees=10), ids=lambda s: s.name
)
def test_every_model_learns_an_easy_task(spec):
    model, test = spec.build(), separable(40, 2)
    model.fit(separable(400, 0), separable(20, 1), 0)
    assert np.mean(model.scores(test.texts).argmax(axis=1) == test.labels) >= 0.9


@pytest.mark.parametrize("kind", ["cnn", "lstm"])
def test_padding_does_not_move_a_networks_score(kind):
    network, ids = _Pooled(kind, 9, 3).eval(), torch.tensor([[2, 5, 7, 3, 0, 0]])
    alone = network(ids[:, :4], torch.ones(1, 4, dtype=torch.long))
    assert torch.allclose(network(ids, (ids > 0).long()), alone, atol=1e-6)


def test_one_table_holds_every_kind_of_model(compare, tiny_base, tiny_model, tmp_path):
    models = [f"{kind}:{tiny_base}" for kind in ("encoder", "lora", "zero-shot", "few-shot")]
    models += ["svm:words", f"trained:{tiny_model}"]
    rows = compare("--models", *models, "--epochs", 1)["rows"]
    assert [row["model"] for row in rows] == models
    (best,) = [row for row in rows if row["best"]]
    for row in rows:
        accuracy = row["accuracy"]
        assert accuracy["low"] <= accuracy["value"] <= accuracy["high"] and row["per_second"] > 0
        if row is not best:
            assert row["difference"]["value"] == pytest.approx(accuracy["value"] - best["accuracy"]["value"])
    assert rows[3]["spread"]["runs"] == 10 and rows[-1]["train_seconds"] is None
    assert {"table.md", "table.json", "table.png"} < {path.name for path in (tmp_path / "out").iterdir()}


def test_zero_shot_reads_no_label_and_few_shot_only_ten(tiny_base, sample_corpus):
    songs = load_split(sample_corpus, "train")

    def scores(kind, songs, draw=0):
        model, train = Spec(kind, str(tiny_base)).build(), Sample.by_author(songs)
        model.fit(train, train, draw)
        return model.scores(train.texts), model

    unlabelled = [replace(song, label=None, share=None, theme=None) for song in songs]
    assert scores("zero-shot", unlabelled)[0] == pytest.approx(scores("zero-shot", songs)[0])
    assert scores("few-shot", songs, 1)[0] != pytest.approx(scores("few-shot", songs)[0])


def test_a_model_that_saw_the_labels_is_marked_or_refused(compare, tiny_model):
    rows = compare("--models", f"trained:{tiny_model}", "keywords", "--split", "validation")["rows"]
    assert rows[0]["seen"] > 0 and not rows[0]["best"]
    rows = compare("--models", f"few-shot:{tiny_model}", "keywords", code=1)["rows"]
    assert "never saw" in rows[0]["failure"] and rows[1]["accuracy"]
    assert "already trained" in compare("--study", "folds", "--models", "trained", code=2)


def test_a_stopped_study_resumes_from_what_is_finished(compare, cli, sample_corpus, tmp_path, monkeypatch):
    measure, ran = trials._measure, []

    def stopping(trial):
        ran.append(trial.spec.name)
        if ran == ["keywords", "baseline"]:
            raise KeyboardInterrupt
        return measure(trial)

    monkeypatch.setattr(trials, "_measure", stopping)
    compare("--models", "keywords", "baseline", code=130)
    first = compare("--models", "keywords", "baseline")
    assert compare("--models", "keywords", "baseline") == first
    assert ran == ["keywords", "baseline", "baseline"]
    compare("--models", "keywords", "--train-size", 20)
    compare("--models", "keywords", "--fresh")
    assert len(ran) == 5


def test_only_a_table_and_a_curve_read_the_test_split(cli, sample_corpus, tiny_base, tmp_path):
    corpus = shutil.copytree(sample_corpus, tmp_path / "corpus")
    (corpus / "labelled/test.parquet").unlink()
    common = ["compare", corpus, "-o", tmp_path / "out", "--format", "json", "--study"]
    grid = json.loads(cli(*common, "grid", "--models", f"encoder:{tiny_base}", "--max-steps", 1).out)
    points = [tuple(row["setting"].values()) for row in grid["rows"]]
    assert points == [(rate, length) for rate in (2e-5, 3e-5, 5e-5) for length in (150, 231, 512)]
    assert grid["split"] == "validation" and cli(*common, "grid", "--split", "test").code == 2
    assert json.loads(cli(*common, "folds", "--folds", 3).out)["rows"][0]["spread"]["runs"] == 3


def test_folds_keep_an_author_on_one_side(sample_corpus, tmp_path):
    def run(planned):
        held = [song.id for trial in planned for song in trial.test.songs]
        assert sorted(held) == sorted(song.id for song in load_split(sample_corpus, "train"))
        assert not any(set(trial.train.groups) & set(trial.test.groups) for trial in planned)
        return trials.run(planned, tmp_path)

    assert Comparison.of(sample_corpus, [Spec("baseline")], run).folds(3).rows[0]["best"]


def test_curves_and_lengths(compare, tmp_path):
    rows = compare("--study", "curve", "--models", "baseline", "--sizes", 10, 20, 9999)["rows"]
    assert [row["setting"]["training_songs"] for row in rows][:2] == [10, 20] and len(rows) == 3
    lengths = compare("--study", "lengths")["lengths"]
    assert lengths["without repeats"]["tokens"]["median"] < lengths["as sung"]["tokens"]["median"]
    assert all((tmp_path / "out" / name).exists() for name in ("curve.png", "lengths.png"))


@pytest.mark.parametrize(
    "args", [["--models", "nothing"], ["--models", "svm:letters"], ["--study", "grid", "--models", "cnn"]]
)
def test_wrong_use_gets_one_line(compare, args):
    assert compare(*args, code=2).count("\n") == 1


@given(st.lists(st.integers(0, 1), min_size=10, max_size=80), st.integers(2, 8))
def test_draws_are_nested_and_in_proportion(labels, size):
    whole = sample_of(labels)
    small, large = whole.draw(size, 0), whole.draw(size + 1, 0)
    assert set(small.texts) < set(large.texts) and set(small.labels) == set(labels)
    assert abs(small.labels.sum() - size * np.mean(labels)) <= 1


def test_the_figures_are_scikit_learns():
    random = np.random.default_rng(0)
    test = sample_of(random.integers(2, size=90))
    margins = test.labels - 0.5 + random.normal(size=90)
    (row,) = rows_of([[Outcome(Trial(Spec("baseline"), test, test, test), two_columns(margins)[None], 1, 1)]])
    assert row["auc"]["value"] == pytest.approx(roc_auc_score(test.labels, margins))
    assert row["macro_f1"]["value"] == pytest.approx(f1_score(test.labels, margins > 0, average="macro"))
