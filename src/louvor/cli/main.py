"""Tell whether Brazilian Christian songs are worship (Adoração), and study the question."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from louvor import __version__
from louvor.cli.options import say
from louvor.errors import LouvorError, missing_extra

# Each command's summary, and the extra that brings what it imports.
COMMANDS = {
    "classify": ("label the songs in files, folders or tables", "train"),
    "app": ("open the web page", "app"),
    "trend": ("study how the share of worship changes over the decades", "studies"),
    "corpus": ("build a corpus from the public sources or your own songs", "corpus"),
    "train": ("fine-tune a Hugging Face encoder", "train"),
    "evaluate": ("measure a model on labelled songs", "studies"),
    "distill": ("train a small, fast model from a large one", "train"),
    "pretrain": ("train an encoder on raw text by masking words", "train"),
    "compare": ("compare classifiers: baselines, networks, zero- and few-shot", "studies"),
    "authorship": ("tell authors apart by their songs", "studies"),
    "collect": ("gather songs, lyrics and release years from online services", "collect"),
    "annotate": ("label songs by the guideline in a local web page", "app"),
    "agreement": ("measure how far annotators agree", "studies"),
    "review": ("rank the labels most likely to be wrong", "studies"),
    "publish": ("put a model, dataset or Space on the Hugging Face Hub", "corpus"),
}
_ONLY_IN_TRAIN = {"torch", "transformers", "accelerate", "peft", "onnx"}
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Name the mistake alone: a command's whole usage would bury it."""
        self.exit(2, f"{self.prog}: {message}\nSee: {self.prog} --help\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code. Only that command's module is imported."""
    argv = list(sys.argv[1:] if argv is None else argv)
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    gc.set_threshold(50_000)  # the default has the collector take a seventh of a large library's import
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a redirected stream is cp1252 on Windows

    parser = _Parser(prog="louvor", description=__doc__)
    parser.add_argument("--version", action="version", version=f"louvor {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    parsers = {name: commands.add_parser(name, help=summary) for name, (summary, _) in COMMANDS.items()}
    if not argv or argv[0] not in COMMANDS:
        parser.parse_args(argv)  # shows the help, the version or the mistake, and exits
    name = argv[0]

    def run() -> int | None:
        module = import_module(f"louvor.cli.{name}")
        parsers[name].description = module.__doc__
        module.add_arguments(parsers[name])
        return module.run(parser.parse_args(argv))

    return guarded(name, run)


def guarded(name: str, run: Callable[[], int | None]) -> int:
    """The exit code of running a command, with what the user can mend shown as one line."""
    try:
        code = run() or 0
        sys.stdout.flush()
        return code
    except ModuleNotFoundError as error:
        extra = "train" if error.name in _ONLY_IN_TRAIN else COMMANDS[name][1]
        return _fail(missing_extra(f"this use of `louvor {name}`", extra, error))
    except LouvorError as error:
        return _fail(error)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(LouvorError(f"{where}{error.strerror or error}"))
    except KeyboardInterrupt:
        say("louvor: interrupted")
        return INTERRUPTED


def _fail(error: LouvorError) -> int:
    say(f"louvor: {error}")
    return error.exit_code
