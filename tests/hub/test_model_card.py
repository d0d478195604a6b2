"""A model's card says what is true of that model, and no more."""

import json
import shlex

import pytest
from huggingface_hub import ModelCard
from hypothesis import given
from hypothesis import strategies as st

from louvor.errors import InputError
from louvor.hub.cards import write_model_card
from louvor.hub.paths import without_paths


def card_after(folder, record="training.json", **changes):
    (folder / record).write_text(json.dumps(json.loads((folder / record).read_text()) | changes))
    write_model_card(folder)
    return ModelCard.load(folder / "README.md")


def test_held_out_scores_are_in_the_metadata_and_the_text(model, tmp_path):
    card = card_after(model)
    (result,) = card.data.eval_results  # the AUC could not be computed
    assert (result.metric_type, result.metric_value, result.dataset_split) == ("accuracy", 0.875, "test")
    assert "| Accuracy | 87.5% (80.0% to 93.0%) | 87.5% (80.0% to 93.0%) |" in card.text
    assert "| labelled worship | 1 | 5 |" in card.text
    assert "no judgement of a song's worth" in card.text
    assert "louvor pretrain texts -o encoder" in card.text
    assert "louvor train corpus --base encoder --output=model" in card.text
    assert tmp_path.name not in card.content


@pytest.mark.parametrize(
    ("held_out", "seen", "said"),
    [
        (False, {"trained": 12, "selected": 0}, "it trained on 12 of"),
        (None, None, "not known to be held-out"),
    ],
)
def test_other_scores_are_flagged_and_kept_out_of_the_metadata(model, held_out, seen, said):
    card = card_after(model, "evaluation.json", held_out=held_out, seen=seen)
    assert not card.data.eval_results
    assert said in card.text
    assert "neither trained" not in card.text


def test_a_model_with_no_evaluation_says_so(model):
    (model / "evaluation.json").unlink()
    card = card_after(model)
    assert not card.data.eval_results
    assert "not been evaluated" in card.text


def test_a_users_model_borrows_no_claim_from_ours(model):
    card = card_after(model)
    assert card.data.license is None
    assert "8 songs: labelled by **people**" in card.text
    for claim in ("model-labelled", "language model", "Vagalume", "bundled", "distilled"):
        assert claim not in card.text


def test_a_distilled_model_of_the_public_corpus(model):
    card = card_after(model, kind="distill", sources={"vagalume": 48}, label_sources={"model": 48})
    for claim in ("distilled", "48 songs: **model-labelled**", "large language model"):
        assert claim in card.text
    assert "fine-tuned" not in card.text


def test_a_pretrained_encoder_is_not_called_a_classifier(model):
    (model / "evaluation.json").unlink()
    card = card_after(model, kind="pretrain")
    assert card.data.pipeline_tag == "fill-mask"
    assert "does not classify" in card.text


@pytest.mark.parametrize(("base", "on_hub"), [("FacebookAI/xlm-roberta-base", True), ("models/large", False)])
def test_a_folder_is_never_named_as_a_base_on_the_hub(model, base, on_hub):
    assert card_after(model, settings={"base": base}).data.base_model == (base if on_hub else None)


def test_names_stay_text(model):
    text = card_after(model, sources={"<img src=x>|[a](http://b)\n# c": 48}).text
    (row,) = [line for line in text.splitlines() if "img" in line]
    assert row.count("|") == 3
    assert not set("<[") & set(row)


def test_the_users_notes_outlive_a_rewriting(model):
    (model / "card-notes.md").write_text("## Nossa seleção\n", encoding="utf-8")
    card_after(model)
    assert card_after(model).text.count("## Nossa seleção") == 1


def test_someone_elses_model_keeps_its_card(model):
    (model / "training.json").unlink()
    write_model_card(model)
    assert (model / "README.md").read_text().startswith("private")


@pytest.mark.parametrize("content", ["{", "[]", "{}"])
def test_a_damaged_record_gets_a_message(model, content):
    (model / "training.json").write_text(content)
    with pytest.raises(InputError, match="damaged"):
        write_model_card(model)


@given(
    st.sampled_from(["/", "~/", "../", "C:\\", "c:/", "\\\\server\\share\\", "file:///"]),
    st.lists(st.text("aç '.-", min_size=1, max_size=5).map("x{}x".format), min_size=1, max_size=4),
)
def test_a_local_path_is_cut_wherever_it_stands(root, parts):
    path = root + ("\\" if "\\" in root else "/").join(["account", *parts])
    cut = without_paths({"command": shlex.join(["louvor", path, f"--to={path}"]), path: [path]})
    assert cut == {"command": shlex.join(["louvor", parts[-1], f"--to={parts[-1]}"]), parts[-1]: [parts[-1]]}


@pytest.mark.parametrize(
    "value", ["conta/model", "data/corpus", "https://example.org/a", "</s>", "/", 3, None]
)
def test_anything_else_is_kept(value):
    assert without_paths(value) == value
