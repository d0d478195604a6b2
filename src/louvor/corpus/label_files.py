"""The project's own files about the public sources: labels, each artist's split, and release years."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from louvor.corpus.entry import Entry, Ledger
from louvor.corpus.sources import Found

DATA = Path(__file__).parent / "data"
MODEL_LABELLED = "model"


def join(found: Found, ledger: Ledger) -> Iterator[Entry]:
    """Give the sources' songs their labels, splits and years. A label holds only for the text it judged."""
    judgements: dict[str, list[dict[str, str]]] = defaultdict(list)
    for row in sorted(_rows("labels.csv"), key=lambda row: int(row["pass"])):
        judgements[f"{row['source']}:{row['key']}"].append(row)
    sides = {row["author"]: row["split"] for row in _rows("authors.csv")}
    years = packaged_years()

    for entry, digest in found:
        ledger.read[entry.source] += 1
        entry.split = sides.get(entry.author or "")
        if dated := years.get(entry.id):
            entry.year, entry.year_source = dated
        if passes := judgements.pop(entry.id, None):
            entry.split = passes[0]["split"]
            if passes[0]["digest"] != digest:
                ledger.warnings.append(
                    f"{entry.id}: its digest differs from the labelled text's, so it has no label"
                )
            elif any(one["theme"] == "skip" for one in passes):
                ledger.drop(entry.id, "marked as not a usable lyric")
                continue
            else:
                _label(entry, [(float(one["share"]), one["theme"]) for one in passes])
        yield entry
    if judgements:
        ledger.warnings.append(f"{len(judgements):,} labelled songs are missing from the sources")


def packaged_years() -> dict[str, tuple[int, str]]:
    """The year of each dated recording, with its evidence, by id."""
    return {f"vagalume:{row['key']}": (int(row["year"]), row["evidence"]) for row in _rows("years.csv")}


def _label(entry: Entry, passes: list[tuple[float, str]]) -> None:
    worship = sum(share > 50 for share, _ in passes) > len(passes) / 2
    entry.label, entry.label_source = int(worship), MODEL_LABELLED
    entry.share = fmean(share for share, _ in passes)
    entry.theme = next(theme for share, theme in passes if (share > 50) == worship)


def _rows(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
