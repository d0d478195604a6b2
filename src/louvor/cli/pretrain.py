"""Train an encoder on raw text by masking words, to make a base for `train` or `distill`."""

import argparse

from louvor.cli import runs
from louvor.cli.options import say
from louvor.inference.model_files import RUN
from louvor.storage import read_json
from louvor.training.settings import PretrainSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a built corpus (its test side is never read), text files of any size, or song files"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=about)
    runs.add_run(parser, PretrainSettings)


def run(args: argparse.Namespace) -> None:
    settings = PretrainSettings(**runs.given(args, PretrainSettings))
    from louvor.training.pretrain import pretrain

    if pretrain(args.paths, args.output, settings, resume=args.resume, overwrite=args.overwrite):
        perplexity = read_json(args.output / RUN)["perplexity"]
        print(f"Held-out perplexity: {perplexity['before']:,.1f} before, {perplexity['after']:,.1f} after")
        say(f"Saved the encoder in {args.output}. Use it with: louvor train --base {args.output}")
