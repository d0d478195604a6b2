"""What the three training commands share: their options, and how a run ends."""

import argparse
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from louvor.cli.options import USUAL_CORPUS, say
from louvor.errors import LouvorError
from louvor.training.settings import LoopSettings


def add_corpus(parser: argparse.ArgumentParser) -> None:
    """Add the corpus to learn from."""
    about = "a folder from `louvor corpus build` (default: data/corpus)"
    parser.add_argument("corpus", type=Path, nargs="?", default=USUAL_CORPUS, help=about)


def add_run(parser: argparse.ArgumentParser, settings: type[LoopSettings]) -> None:
    """Add the output options, and one option for each setting."""
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the model's folder")
    again = parser.add_mutually_exclusive_group()
    again.add_argument("--resume", action="store_true", help="go on from the last checkpoint in the folder")
    again.add_argument(
        "--overwrite", action="store_true", help="start again, and replace what the folder holds"
    )
    group = parser.add_argument_group("settings", settings.__doc__)
    for setting in fields(settings):
        kind = (*get_args(setting.type), setting.type)[0]
        default = f"{setting.default:.3g}" if isinstance(setting.default, float) else setting.default
        about = setting.metadata["help"] + ("" if default is None else f" (default: {default})")
        how: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
        if kind is not bool:
            how = {"type": kind, "metavar": "NAME" if kind is str else "N"}
        group.add_argument(
            f"--{setting.name.replace('_', '-')}", help=about, default=argparse.SUPPRESS, **how
        )


def given(args: argparse.Namespace, settings: type[LoopSettings]) -> dict[str, Any]:
    """The settings that the user named."""
    return {setting.name: getattr(args, setting.name) for setting in fields(settings) if setting.name in args}


def add_push(parser: argparse.ArgumentParser) -> None:
    """Add the options that upload the model."""
    parser.add_argument(
        "--push-to-hub", metavar="REPO", help="upload the finished model to the Hugging Face Hub"
    )
    parser.add_argument(
        "--public", action="store_true", help="make that repository public (default: private)"
    )


def train_and_push(args: argparse.Namespace, train: Callable[[], bool]) -> None:
    """Run `train`, then upload its model if asked to. A bad token is found before, not hours after."""
    from louvor.hub.publishing import check_token, publish_model

    if args.push_to_hub:
        check_token(args.push_to_hub, private=not args.public)
    if not train():
        return
    say(
        f"Saved the model in {args.output}. Measure it with: louvor evaluate {args.corpus} --model {args.output}"
    )
    if args.push_to_hub:
        try:
            print(publish_model(args.output, args.push_to_hub, private=not args.public).location)
        except LouvorError as error:
            retry = f"louvor publish model {args.push_to_hub} {args.output}"
            raise LouvorError(f"{error}; the model is safe, so try again with: {retry}") from error
