"""Study how the share of worship changes over the decades, in a table of dated songs or a built corpus.

A song's label is used where it has one, and the model judges the lyrics of the others.
"""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from louvor.cli.inputs import add_columns, columns_of
from louvor.cli.options import add_model, say
from louvor.errors import UsageError
from louvor.results.wording import LANGS, default_lang
from louvor.storage import atomic_file, refuse_overwrite, write_json

if TYPE_CHECKING:
    from louvor.inference.classifier import Classifier


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    parser.add_argument("paths", nargs="+", metavar="FILE", help="songs with years, a built corpus, or -")
    parser.add_argument("--format", choices=("table", "json"), default="table", help="what is printed")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="REPORT", help="also write a report: .html with plots, or .json"
    )
    parser.add_argument("--source", metavar="NAME", help="study only the songs of this source")
    parser.add_argument("--since", type=int, metavar="YEAR", help="leave out the songs before this year")
    parser.add_argument("--until", type=int, metavar="YEAR", help="leave out the songs after this year")
    parser.add_argument(
        "--forecast", type=int, default=2030, metavar="YEAR", help="the year to forecast (default: 2030)"
    )
    parser.add_argument(
        "--lengths",
        action="store_true",
        help="compare reading the first 150, 231 and 512 tokens of each song",
    )
    parser.add_argument("--ignore-labels", action="store_true", help="let the model judge labelled songs too")
    parser.add_argument("--lang", choices=LANGS, help="the language of the report (default: the locale's)")
    add_model(parser)
    add_columns(parser)


def _check_output(output: Path, inputs: list[str]) -> str:
    """The report's kind, by its suffix."""
    refuse_overwrite(output, inputs)
    suffix = output.suffix.lower()
    if suffix not in (".html", ".htm", ".json"):
        raise UsageError(f"the report is a web page or JSON: end {output} with .html or .json")
    if suffix == ".json" and any(output.resolve().is_relative_to(Path(path).resolve()) for path in inputs):
        raise UsageError(f"{output} lies among the input files; choose another folder")
    return suffix


def run(args: argparse.Namespace) -> None:
    """Print the study, and write the report if one was asked for."""
    suffix = _check_output(args.output, args.paths) if args.output else None

    from louvor.songs.readers import read_songs
    from louvor.studies.trend import VEIGA_LENGTHS, study
    from louvor.studies.trend.summary import Summary
    from louvor.studies.trend.wording import Words

    def classifier() -> Classifier:
        from louvor.inference.classifier import Classifier

        return Classifier(args.model)

    songs = read_songs(args.paths, columns=columns_of(args), need_text=False)
    trend = study(
        songs,
        classifier,
        source=args.source,
        since=args.since,
        until=args.until,
        forecast_year=args.forecast,
        lengths=VEIGA_LENGTHS if args.lengths else (),
        ignore_labels=args.ignore_labels,
    )
    lang = args.lang or default_lang()
    if suffix == ".json":
        write_json(args.output, trend.to_json())
    elif suffix:
        from louvor.studies.trend.report import render

        with atomic_file(args.output) as draft:
            draft.write_text(render(trend, lang), encoding="utf-8")
    if args.format == "json":
        print(json.dumps(trend.to_json(), ensure_ascii=False, indent=2))
    else:
        print(Summary(trend, Words(lang)).text())
    if args.output:
        say(f"Wrote {args.output}")
