"""From songs as found to the rows of a corpus."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from louvor.corpus import label_files
from louvor.corpus.duplicates import merge_versions
from louvor.corpus.entry import Entry, Ledger
from louvor.corpus.sources import read_sources
from louvor.corpus.splits import place_unlabelled
from louvor.songs.screening import screen


def from_sources(files: Mapping[str, Path], ledger: Ledger) -> list[Entry]:
    """The project's corpus, from local copies of its sources."""
    entries = merge_versions(list(_usable(label_files.join(read_sources(files), ledger), ledger)), ledger)
    place_unlabelled(entries)
    return entries


def _usable(entries: Iterable[Entry], ledger: Ledger) -> Iterator[Entry]:
    """Clean each song, and drop those that can't be judged unless someone has judged them."""
    for entry in entries:
        entry.text, problem = screen(entry.text)
        if problem is None or (entry.label is not None and entry.text):
            yield entry
        else:
            ledger.drop(entry.id, problem)
