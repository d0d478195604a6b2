"""Rank the labels most likely to be wrong, as a queue for `louvor annotate`. No label is changed."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from louvor.cli.inputs import add_columns, columns_of
from louvor.cli.options import say
from louvor.errors import UsageError
from louvor.storage import refuse_overwrite

if TYPE_CHECKING:
    from louvor.corpus.entry import Entry

_ON_SCREEN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    add = parser.add_argument
    add("path", type=Path, metavar="PATH", help="a built corpus, or a table with lyrics and labels")
    add("-o", "--output", type=Path, metavar="FILE", help="write the queue: .csv, .xlsx or .jsonl")
    add("--format", choices=("table", "csv", "jsonl", "xlsx"), help="default: by the file's name, or a table")
    add(
        "--top",
        type=int,
        metavar="N",
        help=f"keep the N most suspect (default: all; {_ON_SCREEN} in a table)",
    )
    add(
        "--split",
        action="append",
        choices=("train", "validation", "test"),
        help="of a corpus; may be repeated (default: train, so that held-out labels steer nothing)",
    )
    add_columns(parser)


def run(args: argparse.Namespace) -> None:
    """Rank the labels, and write the queue."""
    from louvor.results.writers import format_for, write_rows

    if args.top is not None and args.top < 1:
        raise UsageError("--top must be at least 1")
    readable = format_for(args.output, args.format) == "table"
    if args.output:
        refuse_overwrite(args.output, [args.path, *(args.path.rglob("*") if args.path.is_dir() else ())])
    songs = _labelled(args)

    from louvor.annotation.review import rank

    notes: list[str] = []
    suspects = rank(songs, notes)
    for note in notes:
        say(f"louvor: {note}")
    rows = [suspect.row() for suspect in suspects[: args.top or (_ON_SCREEN if readable else None)]]
    hidden = ("text", "year") if readable else ()
    write_rows(({k: v for k, v in row.items() if k not in hidden} for row in rows), args.output, args.format)
    doubted = sum(suspect.suspicion > 0.5 for suspect in suspects)
    queue = args.output if args.output and not readable else None
    hint = (
        f"Have people check them with: louvor annotate {queue}" if queue else "-o queue.csv writes a queue."
    )
    say(f"The evidence is against {doubted:,} of {len(suspects):,} labels. {hint}")


def _labelled(args: argparse.Namespace) -> list[Entry]:
    if args.path.is_dir():
        from louvor.corpus.store import is_corpus, load_split

        if is_corpus(args.path):
            splits = dict.fromkeys(args.split or ["train"])
            return [song for split in splits for song in load_split(args.path, split)]
    if args.split:
        raise UsageError("--split is for a built corpus")

    from louvor.corpus.entry import Ledger
    from louvor.corpus.own_songs import own_entries
    from louvor.songs.readers import read_songs
    from louvor.songs.screening import screen

    ledger, songs = Ledger(), []
    for song in own_entries(read_songs([args.path], columns=columns_of(args)), ledger, "own", "table"):
        song.text, problem = screen(song.text)
        if reason := "no label" if song.label is None else problem:
            ledger.drop(song.id, reason)
        else:
            songs.append(song)
    for reason, count in ledger.reasons().items():
        say(f"Left out {count:,}: {reason}.")
    return songs
