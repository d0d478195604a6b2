"""Time louvor beside BERT-base and TF-IDF on the same songs, in one run. Use a quiet machine.

python scripts/benchmark_classify.py data/corpus SONGS.jsonl [--model2vec DIR_OR_HUB_ID]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModelForSequenceClassification, AutoTokenizer, pipeline

import louvor
from louvor.corpus.entry import SPLITS, Entry
from louvor.corpus.store import load_split
from louvor.evaluation import baseline
from louvor.inference import seen

COLD_PIPELINE = (
    "import sys, transformers; "
    "transformers.pipeline('text-classification', model=sys.argv[1])(open(sys.argv[2]).read(), truncation=True)"
)
INT8_BATCH = 8
Predict = Callable[[list[str]], Sequence[int]]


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


def static_embeddings(start: str, train: list[Entry], validation: list[Entry]) -> Predict:
    """model2vec's own classifier, fine-tuned with its defaults."""
    from model2vec.train import StaticModelForClassification

    (texts, labels), (held_texts, held_labels) = (
        ([song.text.lower() for song in songs], [song.label for song in songs])
        for songs in (train, validation)
    )
    model = StaticModelForClassification.from_pretrained(start)
    predict = model.fit(texts, labels, X_val=held_texts, y_val=held_labels).to_pipeline().predict
    return lambda cleaned: predict([text.lower() for text in cleaned])


def print_peers(peers: dict[str, Predict], test: list[Entry], texts: list[str]) -> None:
    """Accuracy on the test songs that louvor never saw, and warm speed with cleaning."""
    found = seen.find_seen(louvor.model_path(), (song.text for song in test))
    test = [song for song, *saw in zip(test, *found.values(), strict=True) if not any(saw)]
    models = {"louvor": lambda raw: [p.label == "worship" for p in louvor.classify(raw)]} | {
        name: lambda raw, predict=predict: predict([louvor.clean(text) for text in raw])
        for name, predict in peers.items()
    }
    print(f"\n| model | accuracy on {len(test)} test songs | songs/s, warm |\n| --- | --- | --- |")
    for name, predict in models.items():
        said = predict([song.text for song in test])
        accuracy = statistics.fmean(label == song.label for label, song in zip(said, test, strict=True))
        print(f"| {name} | {accuracy:.1%} | {len(texts) / seconds(partial(predict, texts), 5):,.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="for training and measuring the peers")
    parser.add_argument("songs", type=Path, help="a table of real songs")
    parser.add_argument("--bert", default="google-bert/bert-base-multilingual-cased")
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="give BERT only every Nth song, to save time"
    )
    parser.add_argument(
        "--model2vec", metavar="DIR_OR_HUB_ID", help="also train this static model; it needs model2vec[train]"
    )
    args = parser.parse_args()
    texts = [song.text for song in louvor.read_songs(args.songs)]
    few = texts[:: args.every]
    train, validation, test = (load_split(args.corpus, split) for split in SPLITS)
    tfidf = baseline.fit_baseline([song.text for song in train], [song.label for song in train])
    peers = {baseline.NAME: tfidf.predict}
    if args.model2vec:
        peers["model2vec"] = static_embeddings(args.model2vec, train, validation)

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
    ):
        print(
            f"| {ours} | {rate:,.0f} songs/s | {theirs} | {their_rate:,.1f} songs/s | {rate / their_rate:.3g}x |"
        )
    print(f"| one song, cold | {cold:.2f} s | BERT-base, cold stock `pipeline`", end=" ")
    print(f"| {stock_cold:.1f} s | {stock_cold / cold:.0f}x |")
    print_peers(peers, test, texts)


if __name__ == "__main__":
    main()
