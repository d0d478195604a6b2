"""What a reader of a public corpus published without lyrics needs in order to build it again with them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from louvor.corpus.entry import Entry
from louvor.corpus.label_files import packaged_years
from louvor.corpus.own_songs import PEOPLE
from louvor.songs.readers.tables import read_table


def restore_files(corpus: Path, songs: Sequence[Entry]) -> dict[str, bytes]:
    """What the corpus has that the package lacks, as tables named after options of `louvor corpus build`."""
    tables = {
        "judgements": [{"id": song.id, "label": song.label} for song in songs if song.label_source == PEOPLE],
        "years": list(_added_years(corpus, songs)),
    }
    return {
        f"restore/{option}.jsonl": "".join(
            json.dumps(row, ensure_ascii=False) + "\n" for row in rows
        ).encode()
        for option, rows in tables.items()
        if rows
    }


def restore_command(repo: str, tables: Sequence[str]) -> str:
    """The line that builds the corpus again, given the paths of its tables in the repository."""
    build = "louvor corpus build -o corpus"
    if not tables:
        return build
    fetch = f"hf download {repo} {' '.join(tables)} --repo-type dataset --local-dir labels"
    return " ".join([fetch, "&&", build, *(f"--{Path(table).stem} labels/{table}" for table in tables)])


def _added_years(corpus: Path, songs: Sequence[Entry]) -> Iterator[dict[str, Any]]:
    packaged = packaged_years()
    versions = defaultdict(list)
    if (corpus / "dropped.csv").is_file():
        for row in read_table(corpus / "dropped.csv", ["id"]):
            versions[row["kept_as"]].append(row["id"])

    for song in songs:
        known = {packaged.get(one) for one in (song.id, *versions[song.id])}
        if song.year and (song.year, song.year_source) not in known and song.year_source != "hymnal credit":
            # A song that its source dates takes no added year, except from a version merged into it.
            dated = song.id in packaged or song.source == "salmos_e_hinos"
            for one in (song.id, *(versions[song.id] if dated else ())):
                yield {"id": one, "year": song.year, "year_source": song.year_source}
