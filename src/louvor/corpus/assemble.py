"""From songs as found to the rows of a corpus."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from louvor.corpus import label_files
from louvor.corpus.duplicates import merge_versions
from louvor.corpus.entry import Entry, Ledger
from louvor.corpus.own_songs import Judgements, add_years, overrule, own_entries
from louvor.corpus.sources import read_sources
from louvor.corpus.splits import place_unlabelled, split_by_author
from louvor.errors import InputError
from louvor.songs.screening import screen
from louvor.songs.song import Song


@dataclass(frozen=True)
class Additions:
    """What a researcher adds to the songs: people's labels, and a table of years."""

    judgements: Judgements | None = None
    years: Path | None = None


def from_sources(
    files: Mapping[str, Path], ledger: Ledger, additions: Additions | None = None
) -> list[Entry]:
    """The project's corpus, from local copies of its sources."""
    entries = _distinct(label_files.join(read_sources(files), ledger), ledger, additions or Additions())
    place_unlabelled(entries)
    return entries


def from_songs(
    songs: Iterable[Song], ledger: Ledger, additions: Additions, invented: bool = False
) -> list[Entry]:
    """A corpus of any songs, split by author."""
    found = own_entries(songs, ledger, *(("sample", "invented") if invented else ("own", "table")))
    entries = _distinct(found, ledger, additions)
    split_by_author(entries, ledger)
    place_unlabelled(entries)
    return entries


def _distinct(found: Iterable[Entry], ledger: Ledger, additions: Additions) -> list[Entry]:
    entries = list(tqdm(found, "Reading", unit="song", delay=1, leave=False))
    if additions.years and not add_years(entries, additions.years):
        raise InputError(f"no row of {additions.years} has both a year and the id of one of these songs")
    if additions.judgements is not None:
        matched = overrule(entries, additions.judgements)
        if not matched:
            raise InputError("the judgements settle the label of none of these songs: are the ids the same?")
        if (strays := len(additions.judgements(None)) - matched) > 0:
            ledger.warnings.append(f"{strays:,} judged songs are not among these songs")
    entries = merge_versions(list(_usable(tqdm(entries, "Cleaning", delay=1, leave=False), ledger)), ledger)
    if not entries:
        raise InputError(
            f"no usable song was found{''.join(f'; {n} {why}' for why, n in ledger.reasons().items())}"
        )
    return entries


def _usable(entries: Iterable[Entry], ledger: Ledger) -> Iterator[Entry]:
    """Clean each song, and drop those that can't be judged unless someone has judged them."""
    for entry in entries:
        entry.text, problem = screen(entry.text)
        if problem is None or (entry.label is not None and entry.text):
            yield entry
        else:
            ledger.drop(entry.id, problem)
