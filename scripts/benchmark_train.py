"""Time `louvor train` with its defaults beside Veiga's recipe on the stock Trainer, in one run.

python scripts/benchmark_train.py data/corpus
"""

import argparse
import random
import tempfile
from pathlib import Path

from transformers import AutoModelForSequenceClassification, AutoTokenizer, Trainer, TrainingArguments

from louvor.corpus.entry import Entry
from louvor.corpus.store import load_split
from louvor.songs.cleaning import clean
from louvor.training import loop
from louvor.training.finetune import fine_tune
from louvor.training.settings import RECIPES, TrainSettings


def stock_rate(songs: list[Entry], base: str) -> float:
    """Songs a second in fp32, in batches of 8 padded to 231 tokens."""
    thesis, tokenizer = RECIPES["thesis"], AutoTokenizer.from_pretrained(base)
    padding = {"padding": "max_length", "truncation": True, "max_length": thesis["max_length"]}
    rows = [
        {**tokenizer(clean(song.text, drop_repeats=True), **padding), "label": song.label} for song in songs
    ]
    with tempfile.TemporaryDirectory() as scratch:
        arguments = TrainingArguments(
            scratch,
            per_device_train_batch_size=thesis["batch_size"],
            learning_rate=thesis["learning_rate"],
            weight_decay=thesis["weight_decay"],
            num_train_epochs=1,
            save_strategy="no",
            report_to="none",
        )
        trainer = Trainer(
            AutoModelForSequenceClassification.from_pretrained(base), arguments, train_dataset=rows
        )
        return len(songs) / trainer.train().metrics["train_runtime"]


def our_rate(songs: list[Entry], base: str, steps: int) -> float:
    """Songs a second over `steps` batches drawn from the whole split, as a real run draws them."""
    settings = TrainSettings(base=base, max_steps=steps)
    progress = fine_tune(loop.start(settings), songs, songs[:8], settings).progress
    return progress.step * settings.batch_size / progress.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--base", default=TrainSettings.base)
    parser.add_argument(
        "--steps",
        type=int,
        default=50,
        help="of louvor; the stock Trainer's steps are all alike, so it takes a fifth",
    )
    args = parser.parse_args()
    songs = load_split(args.corpus, "train")
    theirs = stock_rate(random.Random(0).sample(songs, args.steps // 5 * 8), args.base)
    ours = our_rate(songs, args.base, args.steps)
    print(f"louvor train: {ours:.1f} songs/s; stock Trainer: {theirs:.2f} songs/s; {ours / theirs:.1f}x")


if __name__ == "__main__":
    main()
