"""Gather songs, lyrics and first release years from MusicBrainz or Spotify, and LRCLIB."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from louvor.cli.inputs import add_columns, columns_of
from louvor.cli.options import say
from louvor.errors import InputError
from louvor.storage import refuse_overwrite

if TYPE_CHECKING:
    from louvor.collect.catalogue import Catalogue
    from louvor.collect.service import Session

_EPILOG = (
    "A run that stops resumes from its cache. Set LOUVOR_CONTACT to an address at which the services can "
    "reach you. Spotify needs SPOTIFY_CLIENT_ID and SPOTIFY_CLIENT_SECRET."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    jobs = parser.add_subparsers(dest="job", required=True, metavar="{songs,years}")
    about = "list the songs of artists or of a genre, with first release years and lyrics"
    songs = jobs.add_parser("songs", help=about, description=about, epilog=_EPILOG)
    songs.add_argument("artists", nargs="*", metavar="ARTIST", help="a name, or a link into the catalogue")
    songs.add_argument(
        "--artists-from", dest="paths", nargs="+", default=[], metavar="PATH", help="take a table's authors"
    )
    songs.add_argument("--genre", action="append", default=[], help="a Spotify genre; may be repeated")
    songs.add_argument("--years", type=_span, metavar="FROM-TO", help="only songs first released then")
    songs.add_argument("--no-lyrics", action="store_true", help="only list the songs")
    about = "fill in the years that a table or a corpus lacks"
    years = jobs.add_parser("years", help=about, description=about, epilog=_EPILOG)
    years.add_argument("paths", nargs="+", metavar="PATH", help="a table, song files or a built corpus")
    for job in (songs, years):
        job.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: CSV on standard output")
        job.add_argument("--format", choices=("csv", "jsonl", "xlsx", "table"), help="default: by extension")
        job.add_argument("--catalogue", choices=("musicbrainz", "spotify"), default="musicbrainz")
        job.add_argument("--cache", type=Path, metavar="DIR", help="default: your user's cache folder")
        add_columns(job)


def run(args: argparse.Namespace) -> int:
    from platformdirs import user_cache_path
    from tqdm import tqdm

    from louvor.collect.dating import FAILED
    from louvor.collect.service import Session, http_client
    from louvor.corpus.store import is_corpus
    from louvor.results.writers import format_for, write_rows

    # Whatever is wrong with the output is said now, and not after an hour of requests.
    format = format_for(args.output, args.format or (None if args.output else "csv"))
    if args.output:
        folders = [Path(path) for path in args.paths if not is_corpus(Path(path))]
        inside = any(args.output.resolve().is_relative_to(folder.resolve()) for folder in folders)
        refuse_overwrite(args.output, [*args.paths, args.output] if inside else args.paths)
    with http_client() as http:
        cache = args.cache or user_cache_path("louvor") / "collect"
        session = Session(http, cache, partial(tqdm.write, file=sys.stderr))
        rows, columns, missed = (_songs if args.job == "songs" else _years)(args, session)
    write_rows(rows, args.output, format, columns=columns)
    notes = ("year_note", "note") if args.job == "songs" else ("year_note",)
    if failed := sum(any((row[name] or "").startswith(FAILED) for name in notes) for row in rows):
        say(f"louvor: the look-up of {failed:,} songs failed; run the same command again to retry only those")
    return int(bool(missed or failed))


def _catalogue(args: argparse.Namespace, session: Session) -> Catalogue:
    from louvor.collect.musicbrainz import MusicBrainz
    from louvor.collect.spotify import Spotify

    return Spotify(session) if args.catalogue == "spotify" else MusicBrainz(session)


def _songs(args: argparse.Namespace, session: Session) -> tuple[list[dict[str, Any]], Iterable[str], int]:
    from louvor.collect.gathering import COLUMNS, list_songs, with_lyrics
    from louvor.collect.lrclib import Lrclib
    from louvor.songs.readers import read_songs

    authors = [song.author for song in read_songs(args.paths, columns=columns_of(args), need_text=False)]
    if args.paths and not any(authors):
        raise InputError("--artists-from found no author; head the column artist, or use --author-column")
    lrclib = None if args.no_lyrics else Lrclib(session)
    artists = [*args.artists, *filter(None, authors)]
    songs, missed = list_songs(_catalogue(args, session), artists, args.genre, args.years, session.report)
    rows = list(with_lyrics(songs, lrclib))
    say(f"Listed {len(rows):,} songs")
    _tally(rows, "year", "year_note", "a year")
    if lrclib:
        _tally(rows, "text", "note", "lyrics")
    return rows, COLUMNS, missed


def _years(args: argparse.Namespace, session: Session) -> tuple[list[dict[str, Any]], Iterable[str], int]:
    from louvor.collect.dating import COLUMNS, fill_years
    from louvor.corpus.store import is_corpus
    from louvor.songs.readers import read_songs

    songs = list(read_songs(args.paths, columns=columns_of(args), need_text=False))
    rows = fill_years(songs, _catalogue(args, session), args.year_column)
    undated = [row for song, row in zip(songs, rows, strict=True) if song.year is None]
    say(f"Read {len(songs):,} songs, of which {len(undated):,} had no year")
    _tally(undated, "year", "year_note", "a year")
    if all(is_corpus(Path(path)) for path in args.paths):  # the corpus keeps the lyrics and labels
        rows = [{name: row[name] for name in COLUMNS} for row in rows]
    return rows, COLUMNS, 0


def _tally(rows: list[dict[str, Any]], column: str, note: str, what: str) -> None:
    from louvor.collect.dating import UNREAD

    reasons = Counter(row[note] for row in rows if not row[column] or row[note] == UNREAD)
    say(f"Found {what} for {len(rows) - reasons.total():,}")
    for reason, count in reasons.most_common():
        say(f"{count:>8,}  {reason}")


def _span(text: str) -> range:
    found = re.fullmatch(r"((?:19|20)\d\d)(?: ?[-–] ?((?:19|20)\d\d))?", text.strip())
    if found and (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
        return span
    raise argparse.ArgumentTypeError("give a year or a span of years, such as 1995 or 1990-1999")
