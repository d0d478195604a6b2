"""Time louvor beside BERT-base and TF-IDF on the same songs, in one run. Use a quiet machine.

python scripts/benchmark_classify.py data/corpus SONGS.jsonl
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer, pipeline

import louvor
from louvor.corpus.store import load_split
from louvor.evaluation import baseline

COLD_PIPELINE = (
    "import sys, transformers; "
    "transformers.pipeline('text-classification', model=sys.argv[1])(open(sys.argv[2]).read(), truncation=True)"
)
INT8_BATCH = 8


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median wall time of `work`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def process(*args: str | Path) -> Callable[[], object]:
    return lambda: subprocess.run([sys.executable, *args], check=True, capture_output=True)


def int8_bert(folder: Path) -> Callable[[Sequence[str]], None]:
    """BERT as int8 in ONNX Runtime, over length-sorted batches."""
    tokenizer, names = AutoTokenizer.from_pretrained(folder), ["input_ids", "attention_mask"]
    model = AutoModelForSequenceClassification.from_pretrained(folder, attn_implementation="eager").eval()
    example = tokenizer(["um", "dois e três"], padding=True, return_tensors="pt")
    axes = {name: {0: "songs", 1: "tokens"} for name in names}
    inputs = tuple(example[name] for name in names)
    torch.onnx.export(
        model,
        inputs,
        folder / "float.onnx",
        input_names=names,
        dynamic_axes=axes,
        dynamo=False,
        opset_version=20,
    )
    quantize_dynamic(folder / "float.onnx", folder / "int8.onnx")
    # The same setting that louvor's own model gains from.
    session = onnxruntime.InferenceSession(folder / "int8.onnx", disabled_optimizers=["SkipLayerNormFusion"])

    def run(texts: Sequence[str]) -> None:
        tokens = sorted(tokenizer(list(texts), truncation=True)["input_ids"], key=len)
        for start in range(0, len(tokens), INT8_BATCH):
            batch = tokenizer.pad({"input_ids": tokens[start : start + INT8_BATCH]}, return_tensors="np")
            session.run(None, {name: batch[name] for name in names})

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="for training the TF-IDF baseline")
    parser.add_argument("songs", type=Path, help="a table of real songs")
    parser.add_argument("--bert", default="google-bert/bert-base-multilingual-cased")
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="give BERT only every Nth song, to save time"
    )
    args = parser.parse_args()
    texts = [song.text for song in louvor.read_songs(args.songs)]
    few = texts[:: args.every]
    train = load_split(args.corpus, "train")
    tfidf = baseline.fit_baseline([song.text for song in train], [song.label for song in train])

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        AutoModelForSequenceClassification.from_pretrained(args.bert).save_pretrained(scratch)
        AutoTokenizer.from_pretrained(args.bert, model_max_length=512).save_pretrained(scratch)
        (song := scratch / "song.txt").write_text(sorted(texts, key=len)[len(texts) // 2], encoding="utf-8")
        stock, int8 = pipeline("text-classification", model=name, device="cpu"), int8_bert(scratch)
        for warm_up in (lambda some: stock(some, truncation=True), int8, louvor.classify):
            warm_up(texts[:10])
        stock_rate = len(few) / seconds(lambda: stock(few, truncation=True))
        int8_rate = len(few) / seconds(lambda: int8(few))
        warm_rate = len(texts) / seconds(lambda: louvor.classify(texts), 5)
        tfidf_rate = len(texts) / seconds(lambda: tfidf.predict([louvor.clean(text) for text in texts]), 5)
        command_rate = len(texts) / seconds(
            process("-m", "louvor", "classify", args.songs, "--format", "csv"), 5
        )
        cold = seconds(process("-m", "louvor", "classify", song), 5)
        stock_cold = seconds(process("-c", COLD_PIPELINE, scratch, song), 3)

    print(f"{len(texts):,} songs ({len(few):,} for BERT), {os.cpu_count()} cores\n")
    print("| louvor | | against | | ratio |\n| --- | --- | --- | --- | --- |")
    for ours, rate, theirs, their_rate in (
        (
            "`louvor classify`, start-up included",
            command_rate,
            "BERT-base, warm stock `pipeline`",
            stock_rate,
        ),
        ("`louvor.classify`, warm", warm_rate, "BERT-base, int8 in ONNX Runtime", int8_rate),
        ("`louvor.classify`, warm", warm_rate, f"{baseline.NAME}, warm", tfidf_rate),
    ):
        print(
            f"| {ours} | {rate:,.0f} songs/s | {theirs} | {their_rate:,.1f} songs/s | {rate / their_rate:.3g}x |"
        )
    print(f"| one song, cold | {cold:.2f} s | BERT-base, cold stock `pipeline`", end=" ")
    print(f"| {stock_cold:.1f} s | {stock_cold / cold:.0f}x |")


if __name__ == "__main__":
    main()
