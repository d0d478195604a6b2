"""Open a local page where several people label songs by the guideline, or export what they said."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from louvor.cli.inputs import add_columns, columns_of
from louvor.cli.options import add_model, say
from louvor.errors import InputError, UsageError
from louvor.storage import refuse_overwrite

if TYPE_CHECKING:
    from louvor.inference.classifier import Classifier
    from louvor.songs.song import Song


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="songs: files, folders, a built corpus or a review queue")
    add(
        "--db", type=Path, default=Path("judgements.db"), help="where answers are kept (default: %(default)s)"
    )
    add(
        "--order",
        choices=("author", "unsure", "given"),
        help="author: in proportion to each author's output (default); unsure: those the model is least sure"
        " of first; given: as in the input (default for a review queue)",
    )
    add("--size", type=int, default=1000, metavar="N", help="how many songs to draw (default: %(default)s)")
    add("--seed", type=int, default=0, help="of the draw (default: %(default)s)")
    add(
        "--overlap",
        type=float,
        default=0.2,
        metavar="SHARE",
        help="the share of songs that several people label, from 0 to 1 (default: %(default)s)",
    )
    add("--people", type=int, metavar="N", help="how many label each of those songs (default: everyone)")
    add(
        "--practice", type=Path, metavar="FILE", help="labelled songs to practise on (default: invented ones)"
    )
    add_model(parser)
    add("--lang", choices=("pt", "en"), help="the page's first language (default: the system's)")
    add(
        "--host",
        default="127.0.0.1",
        help="0.0.0.0 lets anyone on the network in (default: this computer only)",
    )
    add("--port", type=int, help="default: the first free one from 7860")
    add("--no-browser", action="store_true", help="don't open a browser")
    export = parser.add_argument_group("export", "write the judgements in --db, and open no page")
    export.add_argument(
        "--export", type=Path, metavar="FILE", help="a .csv, .xlsx or .jsonl with a row per song"
    )
    export.add_argument("--long", action="store_true", help="a row per answer instead, with no lyrics")
    add_columns(parser)


def run(args: argparse.Namespace) -> None:
    """Serve the page until Ctrl-C, or export."""
    if bool(args.paths) == bool(args.export):
        raise UsageError("name either the songs to label, or --export FILE")
    if args.export:
        return _export(args)
    if args.long:
        raise UsageError("--long goes with --export")
    if not 0 <= args.overlap <= 1:
        raise UsageError("--overlap is a share from 0 to 1, such as 0.2")
    if args.size < 1 or (args.people is not None and args.people < 2):
        raise UsageError("--size must be at least 1, and --people at least 2")
    return _serve(args)


def _export(args: argparse.Namespace) -> None:
    from louvor.annotation.database import Database
    from louvor.annotation.export import judgement_rows, song_rows
    from louvor.results.writers import write_rows

    refuse_overwrite(args.export, [args.db])
    rows = list((judgement_rows if args.long else song_rows)(Database(args.db)))
    if not rows:
        raise InputError(f"{args.db} has no judgements yet")
    write_rows(rows, args.export)
    say(f"Wrote {len(rows):,} {'answers' if args.long else 'songs'} to {args.export}.")


def _serve(args: argparse.Namespace) -> None:
    from louvor.annotation.database import Database
    from louvor.annotation.identity import Known
    from louvor.annotation.ordering import choose, practice_songs
    from louvor.annotation.rounds import Round
    from louvor.app.annotate import Desk, build
    from louvor.app.serving import LOOPBACK, serve
    from louvor.inference.classifier import Classifier
    from louvor.results.wording import default_lang

    # A wrong file is refused before the slow part, and a new one is made only once all else is right.
    known = Known(Database(args.db, create=True).songs() if args.db.exists() else {})
    practice, classifier = practice_songs(args.practice), Classifier(args.model)
    songs = _ordered(args, classifier)
    chosen, passed = choose(songs, known, args.size)
    for reason, count in passed.most_common():
        say(f"Left out {count:,}: {reason}.")
    if not chosen:
        raise InputError("found no song that can be labelled")
    more = "; --size draws more" if len(chosen) + passed.total() < len(songs) else ""
    say(f"{len(chosen):,} of {len(songs):,} songs are in the queue{more}. Answers go to {args.db}.")
    if args.host not in LOOPBACK:
        say("The page has no password: anyone who can reach it can answer, under any name.")

    database = Database(args.db, create=True)
    desk = Desk(
        Round(database, chosen, args.overlap, args.people),
        Round(database, practice, practice=True),
        judge=classifier,
        invented=args.practice is None,
        lang=args.lang or default_lang(),
    )
    serve(build(desk), host=args.host, port=args.port, open_browser=not args.no_browser)


def _ordered(args: argparse.Namespace, classifier: Classifier) -> list[Song]:
    from tqdm import tqdm

    from louvor.annotation.ordering import QUEUE_COLUMN, in_proportion, least_sure_first
    from louvor.songs.readers import read_songs

    songs = list(
        read_songs(
            args.paths,
            columns=columns_of(args),
            on_error=lambda error: say(f"louvor: {error}"),
            exclude=lambda path: path.resolve() == args.db.resolve(),
        )
    )
    order = args.order or ("given" if all(QUEUE_COLUMN in song.extra for song in songs) else "author")
    if order == "unsure":
        judged = tqdm(classifier.stream(songs), total=len(songs), unit=" songs", disable=None, leave=False)
        return least_sure_first(songs, (prediction.p_worship for _, prediction in judged))
    return songs if order == "given" else in_proportion(songs, args.seed)
