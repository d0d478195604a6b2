import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from peft import PeftModel
from safetensors.torch import load_file
from transformers import AutoModelForSequenceClassification, AutoTokenizer, pipeline

from louvor import Classifier
from louvor.corpus.store import load_all, load_split
from louvor.inference.seen import count_seen
from louvor.training import loop, teacher
from louvor.training.batching import batches
from louvor.training.calibration import fit_scale, unsure_threshold
from louvor.training.settings import LoopSettings
from louvor.training.transfer import passages, variants

SCRIPTS = Path(__file__).parents[2] / "scripts"
SHORT = [
    "Eu Te adoro, Senhor, com a minha vida",
    "Não desista, a sua vitória vem amanhã",
    "O BARCO SAIU COM O POVO",
]
SMALL = ["--layers", 2, "--width", 32, "--vocabulary", 400, "--epochs", 2]


def stock_scores(folder, texts):
    rows = pipeline("text-classification", model=str(folder))(texts, top_k=None)
    return [next(score["score"] for score in row if score["label"] == "worship") for row in rows]


def our_scores(folder, texts):
    return [prediction.p_worship for prediction in Classifier(folder)(texts)]


def record(folder):
    return json.loads((folder / "training.json").read_text())


@pytest.fixture
def train(cli, sample_corpus, tiny_base):
    return lambda output, *more: cli(
        "train", sample_corpus, "--base", tiny_base, "-o", output, "--epochs", 2, *more
    )


def test_a_stock_pipeline_gives_the_same_scores_whatever_the_case(tiny_model):
    scores = stock_scores(tiny_model, SHORT)
    assert scores == pytest.approx(our_scores(tiny_model, SHORT), abs=1e-5)
    assert scores == pytest.approx(stock_scores(tiny_model, [text.upper() for text in SHORT]), abs=1e-6)
    assert np.ptp(scores) > 1e-3
    assert not list(tiny_model.glob("checkpoint*"))


def test_lora_saves_a_merged_model_and_an_adapter_with_its_head(train, tiny_base, tmp_path):
    assert train(tmp_path, "--lora", "--learning-rate", 0.01).code == 0
    scores = stock_scores(tmp_path, SHORT)
    assert scores == pytest.approx(our_scores(tmp_path, SHORT), abs=1e-5)
    adapted = PeftModel.from_pretrained(
        AutoModelForSequenceClassification.from_pretrained(tiny_base), tmp_path / "adapter"
    )
    logits = adapted.eval()(
        **AutoTokenizer.from_pretrained(tmp_path)(SHORT, padding=True, return_tensors="pt")
    ).logits
    assert logits.softmax(1)[:, 1].tolist() == pytest.approx(scores, abs=1e-4)


def test_the_thesis_recipe_has_veigas_settings(cli, sample_corpus, tiny_base, tmp_path):
    assert (
        cli("train", sample_corpus, "--recipe", "thesis", "--base", tiny_base, "-o", tmp_path, "--onnx").code
        == 0
    )
    wanted = {
        "learning_rate": 2e-5,
        "batch_size": 8,
        "epochs": 5,
        "weight_decay": 0.01,
        "warmup": 0,
        "max_length": 231,
    }
    assert wanted.items() <= record(tmp_path)["settings"].items()
    assert json.loads((tmp_path / "config.json").read_text())["classifier_dropout"] == 0.05
    once, twice = Classifier(tmp_path)([SHORT[0], f"{SHORT[0]}\n{SHORT[0]}"])
    assert once == twice
    assert once.theme is None
    assert our_scores(tmp_path, SHORT) == pytest.approx(stock_scores(tmp_path, SHORT), abs=1e-5)


def test_a_resumed_run_equals_an_unbroken_one(train, tiny_model, tmp_path, monkeypatch):
    real_step, steps = loop._step, []

    def interrupted(*args):
        steps.append(1)
        if len(steps) == 5:
            raise KeyboardInterrupt
        return real_step(*args)

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(loop, "_step", interrupted)
    assert train(tmp_path).code == 130
    assert "add --resume" in train(tmp_path).err
    assert "seed changed" in train(tmp_path, "--resume", "--seed", 1).err
    assert train(tmp_path, "--resume").code == 0
    assert len(steps) == record(tiny_model)["steps"] + 1
    resumed, unbroken = (load_file(folder / "model.safetensors") for folder in (tmp_path, tiny_model))
    assert all(torch.equal(resumed[name], unbroken[name]) for name in unbroken)


def test_training_stops_early_and_keeps_the_best_weights():
    class Pulled(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.x = torch.nn.Parameter(torch.zeros(()))

        def forward(self, batch):
            return (self.x - batch["input_ids"][0]) ** 2

    module, settings = Pulled(), LoopSettings(patience=2, warmup=0, precision="no")
    towards_ten, towards_one = ([{"input_ids": torch.tensor([goal])}] for goal in (10.0, 1.0))
    progress = loop.fit(
        loop.start(settings),
        loop.Task(module, lambda _: towards_ten, 1, towards_one, 500, 0.25, ""),
        settings,
    )
    assert progress.step == 6
    assert module.x.item() == pytest.approx(1, abs=0.02)


def test_peoples_labels_override_the_corpus(train, sample_corpus, tmp_path):
    song = load_split(sample_corpus, "train")[0]
    (tmp_path / "people.csv").write_text(f"id,label\n{song.id},{1 - song.label}\n")
    assert train(tmp_path / "model", "--judgements", tmp_path / "people.csv").code == 0
    assert record(tmp_path / "model")["label_sources"] == {"people": 1, "invented": 39}


def test_mistakes_are_found_before_training(
    cli, train, sample_corpus, tiny_base, tiny_model, tmp_path, monkeypatch
):
    monkeypatch.setattr("louvor.hub.remote.get_token", lambda: None)
    (tmp_path / "notes.txt").write_text("mine")
    for result, code, message in [
        (train(tiny_model), 2, "holds a finished model"),
        (train(tmp_path, "--overwrite"), 2, "is not a louvor model"),
        (train(tiny_base, "--overwrite"), 2, "would replace the input"),
        (train(tmp_path / "a", "--batch-size", 0), 2, "batch-size must be at least 1"),
        (train(tmp_path / "a", "--push-to-hub", "someone/model"), 2, "no Hugging Face token"),
        (cli("train", tmp_path, "-o", tmp_path / "a"), 1, "not a built corpus"),
        (
            cli("train", sample_corpus, "-o", tmp_path / "a", "--base", tmp_path),
            1,
            "could not load the model",
        ),
    ]:
        assert (result.code, result.err.count("\n")) == (code, 1), result.err
        assert message in result.err


def test_pretraining_then_distilling_makes_a_model_that_needs_no_torch(
    cli, sample_corpus, tiny_model, tmp_path, monkeypatch
):
    assert cli("pretrain", sample_corpus, "-o", tmp_path / "base", *SMALL).code == 0
    perplexity = record(tmp_path / "base")["perplexity"]
    assert perplexity["after"] < perplexity["before"]
    distill = ["distill", sample_corpus, "--teacher", tiny_model, "--scores", tmp_path / "scores", *SMALL]
    distill += ["--variants", 2]
    assert cli(*distill, "--base", tmp_path / "base", "-o", tmp_path / "small").code == 0
    assert our_scores(tmp_path / "small", SHORT) == pytest.approx(
        stock_scores(tmp_path / "small", SHORT), abs=0.01
    )
    assert len(record(tmp_path / "small")["earlier_commands"]) == 2
    assert record(tmp_path / "small")["variants"] == 2 * len(load_split(sample_corpus, "train"))
    test_songs = [song.text for song in load_split(sample_corpus, "test")]
    assert count_seen(tmp_path / "small", test_songs) == {"trained": 0, "selected": 0}

    monkeypatch.setattr(teacher, "_score", None)  # a second student must find the scores on disk
    assert cli(*distill, "--seed", 1, "--variants", 1, "-o", tmp_path / "second").code == 0


def test_variants_are_new_mixtures_of_the_given_songs_words(sample_corpus):
    texts = [song.text for song in load_split(sample_corpus, "train")]
    made = list(variants(texts, 5))
    assert made[: 2 * len(texts)] == list(variants(texts, 2))
    assert set(" ".join(made).split()) <= set(" ".join(texts).split())
    assert len(set(made)) > 0.9 * len(made) and all(made)
    from_one = [any(set(text.split()) <= set(song.split()) for song in texts) for text in made]
    assert 0.05 < np.mean(from_one) < 0.5


def test_pretraining_continues_from_a_checkpoint_on_raw_text(cli, sample_corpus, tiny_base, tmp_path):
    texts = [song.text.replace("\n\n", "\n") for song in load_all(sample_corpus)]
    (tmp_path / "raw.txt").write_text("\n\n".join([*texts, texts[0].upper()]), encoding="cp1252")
    base = tmp_path / "base"
    assert (
        cli("pretrain", tmp_path / "raw.txt", "--base", tiny_base, "--vocabulary", 500, "-o", base).code == 0
    )
    assert record(base)["documents"] == {"train": 58, "validation": 2, "duplicates": 1}
    assert json.loads((base / "config.json").read_text())["vocab_size"] == 500
    assert cli("train", sample_corpus, "--base", base, "-o", tmp_path / "model", "--epochs", 1).code == 0
    assert "NOT held-out" in cli("evaluate", sample_corpus, "--model", tmp_path / "model").out


def launch(script, *args):
    """Run a script on two CPU processes under `accelerate launch`."""
    command = [sys.executable, "-m", "accelerate.commands.launch", "--config_file", SCRIPTS / "two_cpus.yaml"]
    return subprocess.run(
        [*command, SCRIPTS / script, *map(str, args)], capture_output=True, text=True, timeout=400
    )


def test_two_processes_train_one_model(sample_corpus, tiny_base, tmp_path):
    result = launch("train.py", sample_corpus, "--base", tiny_base, "-o", tmp_path, "--epochs", 2)
    assert result.returncode == 0, result.stderr
    assert (record(tmp_path)["settings"]["processes"], record(tmp_path)["steps"]) == (2, 4)
    assert stock_scores(tmp_path, SHORT) == pytest.approx(our_scores(tmp_path, SHORT), abs=1e-5)


def test_two_processes_classify_every_row_once_in_order(cli, sample_corpus, tiny_model, tmp_path):
    texts = [song.text for song in load_all(sample_corpus)] * 5 + ["", SHORT[0]]
    (tmp_path / "songs.jsonl").write_text(
        "\n".join(json.dumps({"id": n, "text": t}) for n, t in enumerate(texts))
    )
    args = [tmp_path / "songs.jsonl", "--model", tiny_model, "--format", "jsonl"]
    result = launch("classify.py", *args, "-o", tmp_path / "out.jsonl")
    assert result.returncode == 0, result.stderr
    shared = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    alone = [json.loads(line) for line in cli("classify", *args).out.splitlines()]
    assert [row["id"] for row in shared] == [str(n) for n in range(len(texts))]
    assert [row["p_worship"] for row in shared] == pytest.approx(
        [row["p_worship"] for row in alone], abs=2e-4
    )


def test_batches_hold_each_text_once_with_little_padding():
    random = np.random.default_rng(0)
    tokens = [[n] * length for n, length in enumerate(random.integers(5, 300, 1000))]
    made = list(batches(tokens, {"row": np.arange(1000)}, 16, -1, random))
    assert sorted(torch.cat([batch["row"] for batch in made]).tolist()) == list(range(1000))
    assert all(torch.equal(batch["row"], batch["input_ids"][:, 0]) for batch in made)
    assert sum(batch["input_ids"].numel() for batch in made) < 1.05 * sum(map(len, tokens))


def test_passages_cover_each_distinct_line_once():
    lines = [f"o verso de número {'a' * n} desta canção" for n in range(1, 21)]
    found = passages("\n".join(lines + lines[:4]))
    assert len(found) == 4
    assert "\n".join(found).splitlines() == lines


def test_calibration_finds_the_temperature_and_the_unsure_band():
    random = np.random.default_rng(0)
    log_odds = random.normal(0, 6, 20_000)
    p_worship = 1 / (1 + np.exp(-log_odds))
    labels = (random.random(20_000) < p_worship).astype(int)
    assert fit_scale(log_odds / 2, labels) == pytest.approx(2, rel=0.05)
    unsure = np.maximum(p_worship, 1 - p_worship) < unsure_threshold(p_worship, labels)
    assert unsure.mean() == pytest.approx(0.15, abs=0.001)
