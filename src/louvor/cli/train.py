"""Fine-tune a Hugging Face encoder to tell worship songs from others."""

import argparse

from louvor.cli import runs
from louvor.cli.options import add_judgements, judgements_of
from louvor.training.settings import RECIPES, TrainSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_corpus(parser)
    runs.add_run(parser, TrainSettings)
    about = "a set of settings; `thesis` is Veiga's (2024). Any setting that you name overrides it"
    parser.add_argument("--recipe", choices=RECIPES, default="default", help=about)
    add_judgements(parser)
    runs.add_push(parser)


def run(args: argparse.Namespace) -> None:
    settings = TrainSettings(**RECIPES[args.recipe] | runs.given(args, TrainSettings))
    judgements = judgements_of(args)

    def train() -> bool:
        from louvor.training import finetune

        how = {"resume": args.resume, "overwrite": args.overwrite}
        return finetune.train(args.corpus, args.output, settings, judgements=judgements, **how)

    runs.train_and_push(args, train)
