import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from louvor.corpus.store import load_split
from louvor.evaluation.intervals import cluster_bootstrap
from louvor.evaluation.metrics import binary_scores, calibration_error

scored = st.lists(st.tuples(st.integers(0, 1), st.floats(0.01, 0.99)), max_size=40)


@given(scored)
def test_the_figures_equal_scikit_learns(rows):
    labels, p = map(np.array, zip(*rows, (0, 0.2), (1, 0.8), strict=True))
    precision, recall, f1, _ = reference.precision_recall_fscore_support(labels, p >= 0.5, average=None)
    expected = {
        "accuracy": reference.accuracy_score(labels, p >= 0.5),
        "macro_f1": f1.mean(),
        "auc": reference.roc_auc_score(labels, p),
        "log_loss": reference.log_loss(labels, p),
        "precision_worship": precision[1],
        "recall_not_worship": recall[0],
        "f1_worship": f1[1],
    }
    ours = binary_scores(labels, p)
    assert {name: ours[name] for name in expected} == pytest.approx(expected)


def test_calibration_error_is_the_mean_gap():
    assert calibration_error(
        np.array([1, 1, 1, 0, 0, 0]), np.array([0.95] * 4 + [0.05] * 2)
    ) == pytest.approx(0.15)


def test_intervals_cover_the_truth_when_an_authors_songs_are_alike():
    random, authors = np.random.default_rng(0), np.repeat(np.arange(40), 10)

    def coverage(groups):
        samples = (random.random(400) < random.beta(1, 1, 40)[authors] for _ in range(100))
        bounds = [
            cluster_bootstrap(lambda rows, right=right: right[rows].mean(), groups, 100) for right in samples
        ]
        return np.mean([low <= 0.5 <= high for low, high in bounds])

    assert coverage(authors.tolist()) >= 0.88
    assert coverage([None] * 400) < 0.85


def test_a_held_out_evaluation_writes_figures_plots_and_the_card(cli, sample_corpus, tiny_model, tmp_path):
    model = shutil.copytree(tiny_model, tmp_path / "model")
    result = cli("evaluate", sample_corpus, "--model", model, "--baseline", "-o", tmp_path / "report")
    assert "Held-out" in result.out
    assert {file.name for file in (tmp_path / "report").iterdir()} == {
        "evaluation.json",
        "roc.png",
        "confusion.png",
        "loss.png",
    }
    figures = json.loads((tmp_path / "report/evaluation.json").read_text())
    accuracy, baseline = figures["metrics"]["accuracy"], figures["baseline"]
    assert accuracy["low"] <= accuracy["value"] == np.trace(figures["confusion"]) / 10 <= accuracy["high"]
    assert baseline["difference"]["value"] == pytest.approx(
        accuracy["value"] - baseline["metrics"]["accuracy"]["value"]
    )
    assert "model-index" in (model / "README.md").read_text()


def test_a_stray_training_song_is_set_aside(cli, sample_corpus, tiny_model, tmp_path):
    songs = [*load_split(sample_corpus, "test") * 10, load_split(sample_corpus, "train")[0]]
    rows = [{"letra": song.text, "label": song.label} for song in songs]
    (tmp_path / "songs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    model = shutil.copytree(tiny_model, tmp_path / "model")
    result = cli("evaluate", tmp_path / "songs.jsonl", "--model", model, "--format", "json")
    figures = json.loads(result.out)
    assert (figures["held_out"], figures["set_aside"], figures["songs"]) == (True, 1, len(songs) - 1)
    assert "that it saw: 1 more" in result.err
    assert "that it saw: 1 more" in (model / "README.md").read_text()


def test_songs_that_the_model_saw_are_never_called_held_out(cli, sample_corpus, tiny_model, tmp_path):
    retyped = [
        {"letra": f"{s.text.upper()}\nAmém", "label": s.label} for s in load_split(sample_corpus, "train")
    ]
    (tmp_path / "songs.jsonl").write_text("\n".join(map(json.dumps, retyped)))
    result = cli("evaluate", tmp_path / "songs.jsonl", "--model", tiny_model, "--format", "json")
    assert json.loads(result.out)["held_out"] is False
    assert "NOT held-out: the model trained on 40 of these 40 songs" in result.err
    assert (
        "was chosen on 10"
        in cli("evaluate", sample_corpus, "--split", "validation", "--model", tiny_model).out
    )
    assert not (tiny_model / "evaluation.json").exists()

    unknown = shutil.copytree(tiny_model, tmp_path / "unknown", ignore=shutil.ignore_patterns("seen*"))
    assert "Not known to be held-out" in cli("evaluate", sample_corpus, "--model", unknown).out


def test_one_label_and_one_author_give_nulls_not_nonsense(cli, tmp_path):
    (tmp_path / "one.csv").write_text(
        "autor,letra,label\nGrupo A,Te adoro Senhor,1\nGrupo A,Te louvo meu Deus,1\n"
    )
    metrics = json.loads(cli("evaluate", tmp_path / "one.csv", "--format", "json").out)["metrics"]
    assert metrics["auc"]["value"] is None
    assert metrics["accuracy"] == {"value": 1, "low": None, "high": None}
    (tmp_path / "none.csv").write_text("autor,letra\nGrupo A,Te adoro Senhor\n")
    assert "has no labels" in cli("evaluate", tmp_path / "none.csv").err
