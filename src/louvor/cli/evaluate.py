"""Measure a model on labelled songs, with intervals, and say whether the figures are held-out."""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path

from louvor.cli.inputs import add_columns, columns_of
from louvor.cli.options import USUAL_CORPUS, add_model, say
from louvor.errors import InputError, UsageError
from louvor.inference.model_files import EVALUATION, RUN
from louvor.storage import refuse_foreign_folder, write_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a built corpus, or a table with lyrics and labels (default: data/corpus)"
    parser.add_argument("data", type=Path, nargs="?", default=USUAL_CORPUS, help=about)
    add_model(parser)
    parser.add_argument(
        "--split", choices=("train", "validation", "test"), help="of a corpus (default: test)"
    )
    about = "also train TF-IDF + linear SVM on this corpus (default: the one measured on), and compare"
    parser.add_argument("--baseline", type=Path, nargs="?", const=True, metavar="CORPUS", help=about)
    parser.add_argument("--format", choices=("table", "json"), default="table")
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="write the JSON and the plots here")
    about = "keep these figures in the model's folder and card; a folder's first held-out figures always are"
    parser.add_argument("--record", action="store_true", help=about)
    add_columns(parser)


def run(args: argparse.Namespace) -> None:
    _import_evaluate_alone()
    from louvor.corpus.own_songs import entry_of
    from louvor.corpus.store import is_corpus, load_split
    from louvor.evaluation import report
    from louvor.evaluation.assess import assess
    from louvor.hub.cards import write_model_card
    from louvor.inference.classifier import Classifier
    from louvor.songs.readers import read_songs

    if args.output:
        refuse_foreign_folder(args.output, EVALUATION, "an earlier evaluation")
    own_model = args.model is not None and (Path(args.model) / RUN).exists()
    if args.record and not own_model:
        raise UsageError("--record needs --model to name a folder that louvor trained")
    split = (args.split or "test") if is_corpus(args.data) or args.data == USUAL_CORPUS else None
    if args.split and not split:
        raise UsageError(f"--split is for a built corpus, which {args.data} is not")
    if args.baseline is True and not split:
        raise UsageError("--baseline needs other songs to train on: name a built corpus after it")
    if split:
        songs = load_split(args.data, split)
    else:
        songs = [entry_of(song) for song in read_songs([args.data], columns=columns_of(args))]
        if all(song.label is None for song in songs):
            raise InputError(f"{args.data} has no labels: it needs a column such as label or classificação")
    baseline_songs = (
        load_split(args.data if args.baseline is True else args.baseline, "train") if args.baseline else ()
    )

    classifier = Classifier(args.model)
    assessment = assess(classifier, songs, baseline_songs)
    figures = assessment.figures
    figures |= {"model": Path(args.model or "bundled").name, "data": args.data.resolve().name, "split": split}
    record = classifier.folder / EVALUATION
    if own_model and figures["held_out"] and (args.record or not record.exists()):
        write_json(record, figures)
        write_model_card(classifier.folder)
        say(f"Recorded these figures in {record} and the model's card.")
    if args.output:
        report.write_files(args.output, assessment, classifier.folder)
        say(f"Wrote the JSON and the plots to {args.output}.")
    if args.format == "json":
        say(report.standing(figures))
    print(json.dumps(figures, indent=2) if args.format == "json" else report.as_text(figures))
    if args.record and not figures["held_out"]:
        raise UsageError("only held-out figures go into a model's card")


def _import_evaluate_alone() -> None:
    """Keep the `evaluate` library from loading transformers and torch: seconds spent on parts that go unused."""
    if "transformers" not in sys.modules:
        sys.modules["transformers"] = None  # type: ignore[assignment]
        try:
            import_module("evaluate")
        finally:
            del sys.modules["transformers"]
