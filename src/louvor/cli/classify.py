"""Tell which songs are worship (Adoração): one row per song, in input order, and a summary.

Reads tables, text with or without chords, ChordPro, LRC, Word, PowerPoint, Holyrics, OpenLyrics,
OpenLP and OpenSong, and folders or zip files of them.
"""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from louvor.cli.inputs import add_columns, columns_of
from louvor.cli.options import add_model, say
from louvor.errors import InputError

if TYPE_CHECKING:
    from louvor.inference.prediction import Prediction
    from louvor.results.summary import Summary
    from louvor.songs.song import Song

Songs = Iterator["Song"]
Judged = Iterable[tuple["Song", "Prediction"]]
_NAMES_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file or a folder, or - for standard input"
    )
    add_model(parser)
    parser.add_argument(
        "--format",
        choices=("table", "csv", "jsonl", "xlsx"),
        help="default: the one that FILE's extension names, or else table",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument("--explain", action="store_true", help="show the stanzas and words behind each label")
    parser.add_argument(
        "--keep-lyrics", action="store_true", help="add the lyrics of songs that didn't come from a table"
    )
    parser.add_argument(
        "--lang", choices=("en", "pt"), help="of the table, the summary and xlsx (default: the locale's)"
    )
    add_columns(parser)


def run(args: argparse.Namespace) -> int:
    """Classify with one process."""

    def judge(songs: Songs) -> Judged:
        from louvor.inference.classifier import Classifier

        return Classifier(args.model).stream(songs, explain=args.explain)

    return classify_with(judge, args)


def songs_of(
    args: argparse.Namespace,
    on_error: Callable[[InputError], object],
    on_skip: Callable[[str], object] | None = None,
) -> Songs:
    """The songs that the arguments name, without the results that lie among them."""
    from louvor.results.earlier import not_songs
    from louvor.songs.readers import read_songs

    exclude = not_songs(args.output)
    return read_songs(
        args.paths, columns=columns_of(args), on_error=on_error, on_skip=on_skip, exclude=exclude
    )


def classify_with(judge: Callable[[Songs], Judged], args: argparse.Namespace) -> int:
    """The whole command and its exit code, with `judge` to turn the songs into (song, prediction) pairs."""
    from louvor.results.earlier import check_output
    from louvor.results.rows import EXPLANATION, FIELDS
    from louvor.results.summary import Summary
    from louvor.results.wording import default_lang
    from louvor.results.writers import format_for, write_rows

    format, lang = format_for(args.output, args.format), args.lang or default_lang()
    if args.output:
        check_output(args.output, args.paths)
    summary = Summary()
    passed_over: list[str] = []

    def report(error: InputError) -> None:
        summary.unread += 1
        say(("\r\x1b[K" if sys.stderr.isatty() else "") + f"louvor: {error}")  # over the progress line

    songs = songs_of(args, report, passed_over.append)
    first = list(islice(songs, 1))
    if first or not summary.unread:  # when nothing could be read, an earlier output stays
        on_screen = args.output is None and format in {"table", "jsonl"} and sys.stdout.isatty()
        rows = _rows(judge(chain(first, songs)), summary, args.keep_lyrics)
        columns = (*FIELDS, EXPLANATION) if args.explain else FIELDS
        write_rows(rows if on_screen else _with_progress(rows), args.output, format, lang, columns)
        if format == "table" and not args.output:
            print(f"\n{summary.text(lang)}", flush=True)
        else:
            say(summary.text(lang))
    if passed_over:
        more = f" and {len(passed_over) - _NAMES_SHOWN:,} more" if passed_over[_NAMES_SHOWN:] else ""
        say(f"louvor: passed over, as not songs: {', '.join(passed_over[:_NAMES_SHOWN])}{more}")
    return 1 if summary.unread else 0


def _rows(judged: Judged, summary: Summary, keep_lyrics: bool) -> Iterator[dict[str, Any]]:
    from louvor.results.rows import row_of
    from louvor.songs.columns import columns_for

    for song, prediction in judged:
        summary.add(prediction)
        row = row_of(song, prediction)
        yield row | {"text": song.text} if keep_lyrics and not columns_for(tuple(song.extra), "text") else row


def _with_progress(rows: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Count the songs on standard error once a run turns out to be long; in a log, only now and then."""
    from tqdm import tqdm

    live = sys.stderr.isatty()
    yield from tqdm(
        rows,
        unit=" songs",
        delay=1 if live else 5,
        mininterval=0.2 if live else 5,
        maxinterval=60,
        leave=not live,
    )
