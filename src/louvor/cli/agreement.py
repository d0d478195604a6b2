"""Measure how far annotators agree: Cohen's and Fleiss's kappas, and Krippendorff's alpha."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from louvor.cli.options import say
from louvor.errors import UsageError

if TYPE_CHECKING:
    from louvor.annotation.agreement import Agreement, Pair
    from louvor.annotation.coefficients import Estimate

_NAMES = {
    "cohen_kappa": "Cohen's kappa",
    "cohen_kappa_linear": "Cohen's kappa, linear weights",
    "cohen_kappa_quadratic": "Cohen's kappa, quadratic weights",
    "fleiss_kappa": "Fleiss's kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
    "krippendorff_alpha_ordinal": "Krippendorff's alpha, ordinal",
}


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    add = parser.add_argument
    about = "a judgements database, or a table with id, annotator and label, or with a column per annotator"
    add("file", type=Path, metavar="FILE", help=about)
    add("--format", choices=("table", "json"), default="table")
    add("--annotators", type=_names, default=[], metavar="A,B", help="compare only these people or columns")
    add("--order", type=_names, default=[], metavar="LOW,MID,HIGH", help="the order of labels that are words")
    add("--disputed", type=int, default=10, metavar="N", help="how many disputed songs to list (default: 10)")


def run(args: argparse.Namespace) -> None:
    """Print the figures."""
    if args.disputed < 0:
        raise UsageError("--disputed can't be negative")
    from louvor.annotation.ratings import read_ratings

    ratings = read_ratings(args.file, args.annotators)  # a bad file is told before the slow imports

    from louvor.annotation.agreement import measure

    result = measure(ratings, args.order, args.disputed)
    for note in result.notes:
        say(note)
    if args.format == "json":
        print(json.dumps(result.to_json(), ensure_ascii=False, indent=2))
    else:
        _show(result)


def _show(result: Agreement) -> None:
    from louvor.results.writers import write_rows

    weighted = len(result.labels) > 2  # with two labels, weights change nothing
    people = f" by {len(result.annotators):,} people" if result.annotators else ""
    print(f"{result.songs:,} songs labelled{people}. Observed agreement: {result.observed:.1%}.")
    print(f"Labels: {', '.join(map(repr, result.labels))}")
    tables = {
        "Agreement beyond chance": [
            {"coefficient": _NAMES[name]} | _cells("value", found)
            for name, found in result.coefficients.items()
            if found and (weighted or "weights" not in _NAMES[name])
        ],
        "By pair": [_pair_row(pair, weighted) for pair in result.pairs],
        "Most disputed": [
            {"id": song.id}
            | ({"title": song.title} if song.title else {})
            | {"votes": ", ".join(f"{label}: {count}" for label, count in song.votes.items())}
            for song in result.disputed
        ],
    }
    for heading, rows in tables.items():
        if rows:
            print(f"\n{heading}")
            write_rows(rows, None)


def _cells(name: str, found: Estimate | None) -> dict[str, str]:
    if found is None:
        return {name: "undefined"}
    interval = "" if found.low is None else f"{found.low:.2f} to {found.high:.2f}"
    return {name: f"{found.value:.4f}", "95% interval": interval, "Landis and Koch": found.wording}


def _pair_row(pair: Pair, weighted: bool) -> dict[str, Any]:
    row = {"pair": " / ".join(pair.annotators), "songs": pair.songs, "agree": f"{pair.observed:.1%}"}
    weights = {"linear": pair.linear, "quadratic": pair.quadratic} if weighted else {}
    return row | _cells("kappa", pair.kappa) | {name: f"{k.value:.4f}" for name, k in weights.items() if k}
