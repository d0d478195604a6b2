"""Writing a corpus as Parquet files and a card, which stock `load_dataset` opens."""

import csv
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import datasets

from louvor.corpus.builder import LyricsCorpus
from louvor.corpus.entry import Entry, Ledger
from louvor.corpus.store import FORMAT, SUMMARY, split_file
from louvor.storage import atomic_folder, write_json


def write(output: Path, entries: list[Entry], ledger: Ledger) -> None:
    with atomic_folder(output) as folder, tempfile.TemporaryDirectory() as scratch:
        for config in ("labelled", "all"):
            builder = LyricsCorpus(lambda _: entries, config_name=config, cache_dir=scratch)
            builder.download_and_prepare()
            for split, rows in builder.as_dataset().items():
                split_file(folder, config, split).parent.mkdir(exist_ok=True)
                rows.to_parquet(split_file(folder, config, split))
        write_json(folder / SUMMARY, {"format": FORMAT})
