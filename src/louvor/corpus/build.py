"""Writing a corpus as Parquet files and a card, which stock `load_dataset` opens."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import datasets

from louvor.corpus.assemble import Additions, from_songs, from_sources
from louvor.corpus.builder import LyricsCorpus, source_files
from louvor.corpus.entry import SPLITS, Entry, Ledger
from louvor.corpus.own_songs import SAMPLE
from louvor.corpus.store import FORMAT, SUMMARY, split_file
from louvor.errors import LouvorError, first_line
from louvor.hub.cards import write_dataset_card
from louvor.results.writers import write_rows
from louvor.songs.readers import read_songs
from louvor.storage import atomic_folder, refuse_foreign_folder, refuse_overwrite, write_json

DROPPED = "dropped.csv"


def build_corpus(
    output: Path,
    *,
    mirror: Path | None = None,
    sample: bool = False,
    paths: Sequence[str | Path] = (),
    columns: Mapping[str, str] | None = None,
    additions: Additions | None = None,
) -> dict[str, Any]:
    """Build a corpus in `output` and return its summary.

    The songs are those in `paths`, or the invented sample, or else the public sources.
    """
    additions, ledger = additions or Additions(), Ledger()
    refuse_overwrite(output, [path for path in (*paths, mirror, additions.years) if path])
    refuse_foreign_folder(output, SUMMARY, "a corpus")
    if paths or sample:
        entries = from_songs(
            read_songs(paths or [SAMPLE], columns=columns), ledger, additions, invented=not paths
        )
    else:
        entries = from_sources(source_files(mirror), ledger, additions)

    sizes = Counter(entry.split for entry in entries if entry.label is not None)
    if missing := [split for split in SPLITS if not sizes[split]]:
        ledger.warnings.append(f"too few labelled songs to fill these splits: {', '.join(missing)}")
    summary = {
        "format": FORMAT,
        "origin": "own" if paths else "sample" if sample else "public",
        "read": ledger.read,
        "dropped": ledger.reasons(),
        "kept": len(entries),
        "labelled": {split: sizes[split] for split in SPLITS},
        "warnings": ledger.warnings,
    }
    with atomic_folder(output, owned=("labelled", DROPPED)) as folder, _no_progress_bars():
        for config in ("labelled", "all") if len(missing) < len(SPLITS) else ("all",):
            _write_config(folder, config, entries)
        if ledger.dropped:
            rows = (dict(zip(("id", "reason", "kept_as"), row, strict=True)) for row in ledger.dropped)
            write_rows(rows, folder / DROPPED)
        write_json(folder / SUMMARY, summary)
        write_dataset_card(folder)
    return summary


@contextmanager
def _no_progress_bars() -> Iterator[None]:
    """Writing takes a second, and `datasets` would draw eight bars for it."""
    shown = not datasets.are_progress_bars_disabled()
    datasets.disable_progress_bars()
    try:
        yield
    finally:
        if shown:
            datasets.enable_progress_bars()


def _write_config(folder: Path, config: str, entries: list[Entry]) -> None:
    (folder / config).mkdir()
    # A scratch cache: the usual one is keyed by config alone, and would serve an earlier build's songs.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        builder = LyricsCorpus(lambda _: entries, config_name=config, cache_dir=scratch)
        try:
            builder.download_and_prepare()
        except datasets.exceptions.DatasetGenerationError as error:
            raise LouvorError(
                f"could not write the corpus: {first_line(error.__cause__ or error)}"
            ) from error
        for split, rows in builder.as_dataset().items():
            rows.to_parquet(split_file(folder, config, split))
