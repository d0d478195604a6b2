"""What goes into a dataset's repository: known columns only, and the lyrics only when asked for."""

import hashlib
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from louvor.corpus.store import SUMMARY, load_all
from louvor.errors import InputError, first_line
from louvor.hub.contents import Contents, Files, published_json
from louvor.hub.dataset_card import data_files, dataset_card, read_summary
from louvor.hub.paths import without_paths
from louvor.hub.rendering import CARD
from louvor.hub.restoring import restore_files

_MAY_HOLD_PATHS = ("id", "source", "label_source", "year_source")
_COLUMNS = {*_MAY_HOLD_PATHS, "title", "author", "year", "decade", "label", "theme", "share", "split"}
_OWNED = ("labelled/*.parquet", "all/*.parquet", "restore/*", SUMMARY)


def dataset_contents(corpus: Path, repo: str, license: str | None = None, *, lyrics: bool) -> Contents:
    """A built corpus's tables, with a card written for `repo`."""
    songs = load_all(corpus)
    tables = restore_files(corpus, songs) if read_summary(corpus)["origin"] == "public" and not lyrics else {}
    card = dataset_card(corpus, songs, repo, license, lyrics=lyrics, tables=list(tables))
    files: Files = {CARD: card.encode(), **tables}
    columns = _COLUMNS | {"text"} if lyrics else _COLUMNS
    for splits in data_files(corpus).values():
        files |= {name: _table(corpus / name, columns) for name in splits.values()}
    if lyrics:  # with its summary, a download of the repository is a corpus to train on
        files[SUMMARY] = published_json(corpus / SUMMARY, leave_out="warnings")
    return Contents(files, _OWNED)


def _table(path: Path, columns: set[str]) -> bytes:
    try:
        table = pq.read_table(path, columns=[name for name in pq.read_schema(path).names if name in columns])
        # `datasets` finds the labels' names here, and would add back any column that is still declared.
        features = json.loads((table.schema.metadata or {})[b"huggingface"])["info"]["features"]
        info = {"info": {"features": {name: features[name] for name in table.column_names}}}
        for name in _MAY_HOLD_PATHS:
            cut = _id_without_path if name == "id" else without_paths
            values = pa.array(map(cut, table[name].to_pylist()), pa.string())
            table = table.set_column(table.column_names.index(name), name, values)
    except (pa.ArrowException, ValueError, KeyError) as error:
        raise InputError(f"{path} is damaged: {first_line(error)}") from error
    sink = pa.BufferOutputStream()
    pq.write_table(table.replace_schema_metadata({"huggingface": json.dumps(info)}), sink)
    return sink.getvalue().to_pybytes()


def _id_without_path(song: str) -> str:
    """Two folders may hold files of one name, so a cut id gets a checksum of the whole."""
    cut = without_paths(song)
    return song if cut == song else f"{cut}#{hashlib.sha256(song.encode()).hexdigest()[:8]}"
