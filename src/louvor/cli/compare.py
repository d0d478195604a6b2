"""Compare worship classifiers on a labelled corpus, with intervals and the paired difference from the best."""

import argparse

from louvor.cli import experiments
from louvor.cli.options import at_least
from louvor.cli.runs import add_corpus
from louvor.errors import UsageError
from louvor.training.settings import TrainSettings

_DEFAULT_MODELS = {
    "table": ["keywords", "classical", "trained"],
    "curve": ["keywords", "bayes:words", "baseline"],
    "folds": ["keywords", "bayes:words", "baseline"],
    "grid": ["encoder"],
    "lengths": ["trained"],
}
_RATES, _LENGTHS = [2e-5, 3e-5, 5e-5], [150, 231, 512]  # Veiga's grid


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser)
    about = (
        "table: each model once (default); curve: on more and more songs; folds: cross-validation by author;"
        " grid: rates by lengths, on validation; lengths: the songs' numbers of tokens"
    )
    parser.add_argument("--study", choices=_DEFAULT_MODELS, default="table", help=about)
    others = "keywords; trained:DIR_OR_HUB_ID (alone, the bundled model); zero-shot; few-shot"
    default = " ".join(_DEFAULT_MODELS["table"])
    experiments.add_study(parser, f"{experiments.MODELS}; {others} (default for a table: {default})")
    parser.add_argument("--format", choices=("table", "json"), default="table")
    about = "what a table or curve is measured on (default: test); choose models on validation"
    parser.add_argument("--split", choices=("validation", "test"), help=about)
    parser.add_argument("--train-size", type=at_least(2), metavar="N", help="learn from only so many songs")
    parser.add_argument("--sizes", type=at_least(2), nargs="+", default=[], metavar="N", help="of a curve")
    parser.add_argument("--folds", type=at_least(2), default=5, metavar="N", help="(default: 5)")
    about = "of a grid (default: Veiga's 2e-5 3e-5 5e-5)"
    parser.add_argument("--rates", type=float, nargs="+", default=_RATES, metavar="N", help=about)
    about = "windows in tokens, of a grid or to count songs against (default: Veiga's 150 231 512)"
    parser.add_argument("--lengths", type=at_least(8), nargs="+", default=_LENGTHS, metavar="N", help=about)


def run(args: argparse.Namespace) -> int:
    specs = experiments.specs_of(args, _DEFAULT_MODELS[args.study])
    reported = args.study in ("table", "curve")
    if args.split == "test" and not reported:
        raise UsageError(f"--study {args.study} is not measured on the test split")
    for rate in args.rates:
        TrainSettings(learning_rate=rate)  # checks it
    trials = experiments.runner(args)
    if args.study == "lengths":
        from louvor.studies.lengths import lengths

        if specs[1:] or not specs[0].start:
            raise UsageError("--study lengths takes one model with a tokenizer, such as encoder:BASE")
        return experiments.show(lengths(args.corpus, specs[0].start, specs[0].name, args.lengths), args)

    from louvor.studies.compare import Comparison

    split = (args.split or "test") if reported else "validation"
    comparison = Comparison.of(args.corpus, specs, trials, split, args.train_size, args.seed, reported)
    studies = {
        "table": comparison.table,
        "curve": lambda: comparison.curve(args.sizes),
        "folds": lambda: comparison.folds(args.folds),
        "grid": lambda: comparison.grid(args.rates, args.lengths),
    }
    return experiments.show(studies[args.study](), args)
