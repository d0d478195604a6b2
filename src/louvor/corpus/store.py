"""Opening a built corpus. This needs only pyarrow, so it is quick to import."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from louvor.corpus.entry import Entry
from louvor.errors import InputError, first_line
from louvor.storage import read_json

SUMMARY = "corpus.json"
FORMAT = 1


def split_file(corpus: Path, config: str, split: str) -> Path:
    """Where a corpus keeps one split of one config."""
    return corpus / config / f"{split}.parquet"


def is_corpus(path: Path) -> bool:
    """Whether `path` is a folder that `louvor corpus build` wrote."""
    return (path / SUMMARY).is_file()


def load_split(corpus: str | Path, split: str) -> list[Entry]:
    """The labelled songs of one split."""
    return _load(Path(corpus), "labelled", split)


def load_all(corpus: str | Path) -> list[Entry]:
    """Every song, labelled or not, held out or not."""
    return _load(Path(corpus), "all", "train")


def _load(corpus: Path, config: str, split: str) -> list[Entry]:
    if not is_corpus(corpus):
        own = f' --from "{corpus}"' if corpus.exists() else ""
        raise InputError(f"{corpus} is not a built corpus; make one with: louvor corpus build{own} -o DIR")
    path = split_file(corpus, config, split)
    if not path.is_file():
        raise InputError(f"the corpus {corpus} has no {config} songs in a {split} split")
    try:
        if read_json(corpus / SUMMARY)["format"] > FORMAT:
            raise InputError(f"a newer louvor built {corpus}; upgrade to open it")
        return [Entry(**row) for row in pq.read_table(path, columns=list(Entry.__slots__)).to_pylist()]
    except (pa.ArrowException, ValueError, KeyError) as error:
        raise InputError(f"the corpus {corpus} is damaged: {first_line(error)}") from error
