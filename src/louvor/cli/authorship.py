"""Study how well models tell a corpus's authors apart; or, with --model, name new texts' likeliest authors."""

import argparse
from pathlib import Path

from louvor.cli import experiments
from louvor.cli.inputs import add_columns, columns_of
from louvor.cli.options import at_least, say
from louvor.errors import InputError, UsageError
from louvor.storage import refuse_overwrite


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a built corpus or any song files, with authors; with --model, the texts to attribute"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=about)
    about = "what a text is (default: songs)"
    parser.add_argument("--unit", choices=("songs", "stanzas"), default="songs", help=about)
    about = "how many of the authors with the most texts (default: 15)"
    parser.add_argument("--authors", type=at_least(2), default=15, metavar="N", help=about)
    about = "numbers of texts per author (default: steps up to the most that all have, or 1,000)"
    parser.add_argument("--sizes", type=int, nargs="+", default=[], metavar="N", help=about)
    experiments.add_study(parser, f"{experiments.MODELS} (default: classical)")
    about = "the folder of an earlier study; -o is then a file for the rows"
    parser.add_argument("--model", type=Path, metavar="DIR", help=about)
    about = "csv, jsonl and xlsx are for --model"
    parser.add_argument("--format", choices=("table", "json", "csv", "jsonl", "xlsx"), help=about)
    add_columns(parser)


def run(args: argparse.Namespace) -> int:
    if args.output:
        refuse_overwrite(args.output, args.paths)
    return _attribute(args) if args.model else _study(args)


def _study(args: argparse.Namespace) -> int:
    if args.format not in (None, "table", "json"):
        raise UsageError(f"a study is shown as a table or as json, not {args.format}")
    specs, trials = experiments.specs_of(args, ["classical"]), experiments.runner(args)
    from louvor.corpus.entry import Entry
    from louvor.songs.readers import read_songs
    from louvor.songs.screening import LONGEST_SONG
    from louvor.studies.authorship import study, texts
    from louvor.studies.authorship.attribution import Attribution

    songs = [
        Entry(song.id, song.text, "", author=song.author)
        for song in read_songs(args.paths, columns=columns_of(args))
        if len(song.text) <= LONGEST_SONG
    ]
    pool = texts.gather(songs, args.unit == "stanzas", args.authors, args.seed)
    sizes = study.sizes_for(pool, args.sizes)
    code = experiments.show(study.study(pool, specs, sizes, args.unit, trials), args)
    if args.output:
        Attribution.fit(pool.samples(sizes[-1])[0], args.seed).save(args.output)
        say(f"Saved svm:all. Name a text's authors with: louvor authorship FILE --model {args.output}")
    return code


def _attribute(args: argparse.Namespace) -> int:
    from louvor.results.earlier import check_output
    from louvor.results.writers import format_for, write_rows
    from louvor.songs.readers import read_songs
    from louvor.studies.authorship.attribution import Attribution

    format = format_for(args.output, args.format)
    if args.output:
        check_output(args.output, [*args.paths, args.model])
    model = Attribution.load(args.model)
    errors: list[InputError] = []
    rows = list(model.rows(read_songs(args.paths, columns=columns_of(args), on_error=errors.append)))
    if rows or not errors:
        write_rows(rows, args.output, format)
    for error in errors:
        say(f"louvor: {error}")
    return int(bool(errors))
