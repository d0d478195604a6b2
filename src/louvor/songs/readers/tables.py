"""Reading any table, of songs or not."""

from collections.abc import Collection, Iterator
from pathlib import Path

from louvor.errors import InputError
from louvor.songs.readers import delimited, json_tables, typed_tables
from louvor.songs.readers.header import Row, Table, header_score
from louvor.songs.readers.source import Reading, Source
from louvor.songs.readers.walk import walk

TABLE_READERS = {
    "delimited": delimited.tables,
    "workbook": typed_tables.workbook_tables,
    "parquet": typed_tables.parquet_tables,
    "json": json_tables.json_tables,
    "jsonl": json_tables.jsonl_tables,
}


def read_table(path: str | Path, roles: Collection[str]) -> Iterator[Row]:
    """The rows of a table, under its header's own names. An empty cell is None.

    The header is the row that names most of `roles`. Of a workbook, every sheet that names as many
    as any other is read.
    """

    def read(source: Source, kind: str) -> Iterator[Row]:
        reader = TABLE_READERS.get("delimited" if kind == "text" else kind)
        if reader is None:
            raise InputError("it is not a table; use CSV, xlsx, JSON, JSON Lines or Parquet")
        tables: list[Table] = list(reader(source, roles))
        scores = [header_score(table.names, roles, source)[0] for table in tables]
        for table, score in zip(tables, scores, strict=True):
            if score == max(scores):
                yield from table.rows

    return walk([path], Reading(), read)
