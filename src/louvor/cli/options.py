"""Options and messages that several commands share."""

import argparse
import sys


def say(message: str) -> None:
    """Tell the user something, on standard error."""
    print(message, file=sys.stderr)


def add_model(parser: argparse.ArgumentParser) -> None:
    """Add `--model`."""
    parser.add_argument("--model", metavar="DIR_OR_HUB_ID", help="a trained model (default: the bundled one)")
