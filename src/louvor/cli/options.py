"""Options and messages that several commands share."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from louvor.corpus.own_songs import Judgements

USUAL_CORPUS = Path("data/corpus")


def say(message: str) -> None:
    """Tell the user something, on standard error."""
    print(message, file=sys.stderr)


def at_least(lowest: int) -> Callable[[str], int]:
    """An option's type: a whole number from `lowest` up."""

    def number(text: str) -> int:
        if int(text) < lowest:
            raise argparse.ArgumentTypeError(f"must be at least {lowest}")
        return int(text)

    return number


def add_model(parser: argparse.ArgumentParser) -> None:
    """Add `--model`."""
    parser.add_argument("--model", metavar="DIR_OR_HUB_ID", help="a trained model (default: the bundled one)")


def add_judgements(parser: argparse.ArgumentParser) -> None:
    """Add `--judgements`."""
    about = "people's labels, from `louvor annotate` or a table of id and label; they override any others"
    parser.add_argument("--judgements", type=Path, metavar="FILE", help=about)


def judgements_of(args: argparse.Namespace) -> Judgements | None:
    """The labels that `--judgements` names. They follow a song by its words, wherever the file has them."""
    if args.judgements is None:
        return None
    from louvor.annotation.consensus import read_judgements

    return read_judgements(args.judgements)
