"""Build a lyrics corpus as Parquet files and a card, which `datasets.load_dataset` opens."""

import argparse
from pathlib import Path

from louvor.cli.inputs import add_columns, columns_of
from louvor.cli.options import add_judgements, judgements_of, say
from louvor.storage import refuse_overwrite

_WARNINGS_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    build = parser.add_subparsers(required=True, metavar="build").add_parser(
        "build", help=__doc__, description=__doc__
    )
    build.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the corpus's folder")
    origin = build.add_argument_group(
        "songs (default: download the public sources)"
    ).add_mutually_exclusive_group()
    origin.add_argument("--mirror", type=Path, metavar="DIR", help="read the public sources from a folder")
    origin.add_argument(
        "--sample", action="store_true", help="60 invented songs, to try the commands offline"
    )
    origin.add_argument("--from", dest="paths", nargs="+", default=[], metavar="PATH", help="your own songs")
    build.add_argument(
        "--years", type=Path, metavar="TABLE", help="years for undated songs, from `louvor collect`"
    )
    add_judgements(build)
    add_columns(build)


def run(args: argparse.Namespace) -> None:
    from louvor.corpus.assemble import Additions
    from louvor.corpus.build import DROPPED, build_corpus

    refuse_overwrite(args.output, [args.judgements] if args.judgements else [])
    summary = build_corpus(
        args.output,
        mirror=args.mirror,
        sample=args.sample,
        paths=args.paths,
        columns=columns_of(args),
        additions=Additions(judgements_of(args), args.years),
    )
    for warning in summary["warnings"][:_WARNINGS_SHOWN]:
        say(f"warning: {warning}")
    if more := summary["warnings"][_WARNINGS_SHOWN:]:
        say(f"warning: and {len(more):,} more, in {args.output / 'corpus.json'}")
    print(f"Read {_counts(summary['read'])}")
    if summary["dropped"]:
        print(f"Dropped {_counts(summary['dropped'])}; each is listed in {args.output / DROPPED}")
    print(f"Kept {summary['kept']:,}, of which labelled {_counts(summary['labelled'])}")


def _counts(counts: dict[str, int]) -> str:
    return f"{sum(counts.values()):,}: " + ", ".join(f"{count:,} {name}" for name, count in counts.items())
