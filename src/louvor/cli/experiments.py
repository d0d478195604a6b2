"""What `compare` and `authorship` share: choosing models, keeping results, and showing a report."""

import argparse
import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from louvor.cli.options import at_least, say
from louvor.storage import refuse_foreign_folder
from louvor.studies.experiments.catalogue import Spec, parse
from louvor.training.settings import RECIPES, TrainSettings

if TYPE_CHECKING:
    from louvor.studies.experiments.report import Report
    from louvor.studies.experiments.trials import Outcome, Trial

_RESULTS = "results"
MODELS = (
    "classical (bayes, svm and forest, each on :words, :char4, :word4 and :all); baseline;"
    " course (word2vec, doc2vec, cnn, lstm); encoder:BASE; lora:BASE"
)
_TUNING = {"epochs": int, "learning_rate": float, "max_length": int, "max_steps": int}


def add_study(parser: argparse.ArgumentParser, about_models: str) -> None:
    """Add the options of any study."""
    parser.add_argument("--models", nargs="+", metavar="NAME", help=about_models)
    about = "write the tables, plots and finished results here (default: results in louvor's cache)"
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help=about)
    parser.add_argument("--fresh", action="store_true", help="run again what is already finished")
    parser.add_argument("--seed", type=at_least(0), default=0, metavar="N", help="(default: 0)")
    parser.add_argument(
        "--trees", type=at_least(1), default=500, metavar="N", help="of a forest (default: 500)"
    )
    tuning = parser.add_argument_group("encoder and lora models", "as in `louvor train`")
    tuning.add_argument("--recipe", choices=RECIPES, default="default")
    for name, kind in _TUNING.items():
        tuning.add_argument(f"--{name.replace('_', '-')}", type=kind, metavar="N")


def specs_of(args: argparse.Namespace, default: Sequence[str]) -> list[Spec]:
    """The models that the user named."""
    tuning = RECIPES[args.recipe] | {
        name: value for name in _TUNING if (value := getattr(args, name)) is not None
    }
    base = TrainSettings(**tuning).base  # this also checks the values
    return parse(args.models or default, args.seed, args.trees, tuning | {"base": base})


def runner(args: argparse.Namespace) -> Callable[[Sequence[Trial]], list[Outcome]]:
    """A function that runs trials, and resumes from those that are finished."""
    from huggingface_hub import cached_assets_path

    from louvor.studies.experiments import trials

    if args.output:
        refuse_foreign_folder(args.output, _RESULTS, "an earlier study")
    kept = args.output / _RESULTS if args.output else cached_assets_path("louvor", "experiments")
    return partial(trials.run, kept=kept, fresh=args.fresh)


def show(report: Report, args: argparse.Namespace) -> int:
    """Save and print the report. Return the exit code."""
    if args.output:
        (args.output / _RESULTS).mkdir(parents=True, exist_ok=True)
        report.save(args.output)
        say(f"Wrote {report.study}.md, its JSON and its plots to {args.output}.")
    print(json.dumps(report.to_json(), indent=2) if args.format == "json" else report.markdown())
    for failure in report.failures:
        say(f"louvor: {failure}")
    return int(bool(report.failures))
