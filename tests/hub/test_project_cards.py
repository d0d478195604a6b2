"""The project's own two cards."""

import csv
from collections import defaultdict
from pathlib import Path

from huggingface_hub import DatasetCard
from sklearn.metrics import accuracy_score, cohen_kappa_score

from louvor.corpus.label_files import DATA
from louvor.hub.model_card import model_card
from louvor.inference.model_files import BUNDLED

ROOT = Path(__file__).parents[2]


def test_the_model_card_is_the_bundled_models():
    card = (ROOT / "model_card" / "README.md").read_text(encoding="utf-8")
    assert card == model_card(BUNDLED), "run scripts/write_cards.py"


def test_the_dataset_card_states_the_agreement_that_the_labels_have():
    passes = defaultdict(dict)
    with (DATA / "labels.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            passes[row["source"], row["key"]][row["pass"]] = float(row["share"]) > 50
    first, second = zip(*((song["1"], song["2"]) for song in passes.values() if "2" in song), strict=True)
    agreed, kappa = accuracy_score(first, second), cohen_kappa_score(first, second)
    card = DatasetCard.load(ROOT / "dataset_card" / "README.md")
    assert f"{agreed:.1%} of {len(first):,} songs (Cohen's kappa {kappa:.2f})" in card.text
    assert [config["config_name"] for config in card.data["configs"]] == ["labelled", "all"]
