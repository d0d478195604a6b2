"""What a reader of a dataset published without lyrics needs in order to build it again with them."""

import csv
from collections.abc import Sequence
from typing import Any

from louvor.corpus.entry import Entry
from louvor.corpus.label_files import DATA


def restore_tables(songs: Sequence[Entry]) -> dict[str, list[dict[str, Any]]]:
    """What a public corpus has that the package lacks: rows for each option of `louvor corpus build`."""
    with (DATA / "years.csv").open(encoding="utf-8", newline="") as file:
        packaged = {(int(row["year"]), row["evidence"]) for row in csv.DictReader(file)}
    tables: dict[str, list[dict[str, Any]]] = {
        "judgements": [
            {"id": song.id, "label": song.label} for song in songs if song.label_source == "people"
        ],
        # Known by year and evidence, not by id, because a merge hands a year on to another version.
        "years": [
            {"id": song.id, "year": song.year, "year_source": song.year_source}
            for song in songs
            if song.year
            and song.year_source != "hymnal credit"
            and (song.year, song.year_source) not in packaged
        ],
    }
    return {option: rows for option, rows in tables.items() if rows}


def table_path(option: str) -> str:
    """Where a published dataset keeps the table for an option."""
    return f"restore/{option}.jsonl"


def restore_command(repo: str | None, options: Sequence[str]) -> str:
    """The line that builds a published public corpus again, lyrics included."""
    build = "louvor corpus build -o corpus"
    if not options:
        return build
    fetch = f'hf download {repo} --repo-type dataset --include "restore/*" --local-dir labels'
    return " ".join([fetch, "&&", build, *(f"--{option} labels/{table_path(option)}" for option in options)])
