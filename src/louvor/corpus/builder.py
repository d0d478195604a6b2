"""The corpus's loading script.

`load_dataset` no longer runs scripts, so `louvor corpus build` calls this class and saves Parquet.
It also works by itself:

    builder = LyricsCorpus(config_name="labelled")
    builder.download_and_prepare()
    builder.as_dataset()
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import datasets

from louvor.corpus.assemble import from_sources
from louvor.corpus.entry import SPLITS, TRAIN, Entry, Ledger
from louvor.corpus.sources import URLS, mirror_files
from louvor.errors import InputError, first_line
from louvor.songs.labels import LABELS

_TEXT = datasets.Value("string")
FEATURES = datasets.Features(
    id=_TEXT,
    title=_TEXT,
    author=_TEXT,
    year=datasets.Value("int32"),
    decade=datasets.Value("int32"),
    text=_TEXT,
    source=_TEXT,
    label=datasets.ClassLabel(names=list(LABELS)),
    theme=_TEXT,
    share=datasets.Value("float64"),
    label_source=_TEXT,
    year_source=_TEXT,
    split=_TEXT,
)


def source_files(
    mirror: str | Path | None, manager: datasets.DownloadManager | None = None
) -> dict[str, Path]:
    """Local paths of the sources: in `mirror`, or else in the download cache."""
    if mirror:
        return mirror_files(Path(mirror))
    # Each address names a commit, so a cached file needs no check against the server.
    manager = manager or datasets.DownloadManager(download_config=datasets.DownloadConfig(use_etag=False))
    try:
        return {name: Path(path) for name, path in manager.download(URLS).items()}
    except Exception as error:  # each HTTP library under `datasets` has errors of its own
        raise InputError(
            f"could not download the sources ({first_line(error)}); --mirror reads a folder"
        ) from error


class LyricsCorpus(datasets.GeneratorBasedBuilder):
    """Portuguese lyrics, labelled as worship or not.

    `data_dir` names a mirror of the sources. `entries` replaces the sources with other songs.
    """

    BUILDER_CONFIGS = (
        datasets.BuilderConfig(
            "labelled", "1.0.0", description="The labelled songs: train, validation and test."
        ),
        datasets.BuilderConfig(
            "all", "1.0.0", description="Every song, held-out ones included, in one split."
        ),
    )
    DEFAULT_CONFIG_NAME = "labelled"

    def __init__(
        self, entries: Callable[[datasets.DownloadManager], list[Entry]] | None = None, **options: Any
    ) -> None:
        super().__init__(**options)
        self._entries = entries or self._public_entries

    def _public_entries(self, manager: datasets.DownloadManager) -> list[Entry]:
        return from_sources(source_files(self.config.data_dir, manager), Ledger())

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(description=self.config.description, features=FEATURES)

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        entries = self._entries(dl_manager)
        splits = {TRAIN: entries}
        if self.config.name == "labelled":
            splits = {
                name: [e for e in entries if e.label is not None and e.split == name] for name in SPLITS
            }
        # A bare list would be taken for a list of shards.
        return [
            datasets.SplitGenerator(name, {"entries": tuple(rows)}) for name, rows in splits.items() if rows
        ]

    def _generate_examples(self, entries: tuple[Entry, ...]) -> Iterator[tuple[int, dict[str, Any]]]:
        return enumerate(entry.row() for entry in entries)
