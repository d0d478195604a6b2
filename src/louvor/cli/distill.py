"""Train a small, fast classifier on a corpus's labels and on a larger model's scores."""

import argparse
from pathlib import Path

from louvor.cli import runs
from louvor.training.settings import DistillSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    runs.add_corpus(parser)
    runs.add_run(parser, DistillSettings)
    parser.add_argument(
        "--teacher", required=True, metavar="DIR_OR_HUB_ID", help="a model from `louvor train`"
    )
    about = "where the teacher's scores are kept, so that it runs once (default: louvor's cache folder)"
    parser.add_argument("--scores", type=Path, metavar="DIR", help=about)
    runs.add_push(parser)


def run(args: argparse.Namespace) -> None:
    settings = DistillSettings(**runs.given(args, DistillSettings))

    def train() -> bool:
        from louvor.training.distill import distill

        how = {"scores": args.scores, "resume": args.resume, "overwrite": args.overwrite}
        return distill(args.corpus, args.teacher, args.output, settings, **how)

    runs.train_and_push(args, train)
