"""Check what `louvor evaluate` does not: robustness, agreement between a model's forms, and faithful explanations.

python scripts/check_model.py data/corpus --mirror DIR [--model DIR]
"""

import argparse
from pathlib import Path

import numpy as np
from transformers import pipeline

from louvor import Classifier
from louvor.corpus.builder import source_files
from louvor.corpus.sources import read_sources
from louvor.corpus.store import load_split
from louvor.evaluation.faithfulness import removal_effects
from louvor.songs.text import fold

RETYPINGS = {
    "upper case": str.upper,
    "no accents": fold,
    "no line breaks": lambda text: " ".join(text.split()),
}


def labels(classifier: Classifier, texts: list[str]) -> np.ndarray:
    return np.array([prediction.label for prediction in classifier(texts)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--mirror", type=Path, help="of the public sources, for the raw songs (default: download them)"
    )
    parser.add_argument("--model")
    args = parser.parse_args()
    classifier = Classifier(args.model)
    raw = {entry.id: entry.text for entry, _ in read_sources(source_files(args.mirror))}
    validation, test = (
        [raw[song.id] for song in load_split(args.corpus, side)] for side in ("validation", "test")
    )

    as_typed = labels(classifier, validation)
    for name, retype in RETYPINGS.items():
        flipped = labels(classifier, list(map(retype, validation))) != as_typed
        print(f"{name}: {flipped.mean():.2%} of {len(validation)} raw validation labels flip")

    both = validation + test
    same = labels(classifier, both) == labels(Classifier(args.model, backend="torch"), both)
    print(f"ONNX and float model: the same label on {same.mean():.2%} of {len(both):,} held-out songs")
    stock = [row["label"] for row in pipeline("text-classification", model=str(classifier.folder))(test)]
    same = labels(classifier, test) == stock
    print(f"stock pipeline: the same label on {same.mean():.2%} of {len(test)} raw test songs")

    marked, chance = removal_effects(classifier, validation[::3])
    print(
        f"explanations, {len(marked)} validation songs: p_worship moves {marked.mean():.3f} without the marked words"
        f" and {chance.mean():.3f} without as many at random; more in {np.mean(marked > chance):.1%} of the songs"
    )


if __name__ == "__main__":
    main()
