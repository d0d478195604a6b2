"""Making songs out of a table's rows."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any

from louvor.errors import InputError
from louvor.songs.columns import ROLES, ambiguous, columns_for, role_of, set_aside
from louvor.songs.readers import holyrics
from louvor.songs.readers.header import Row, Table, header_score, is_filled
from louvor.songs.readers.source import Source
from louvor.songs.readers.tables import TABLE_READERS
from louvor.songs.song import Song
from louvor.songs.text import plain, words
from louvor.songs.years import parse_year

_OWN = ("id", "title", "author", "year")


def read(source: Source, kind: str) -> Iterator[Song]:
    """The songs of each table in `source`."""
    layout = lru_cache(maxsize=64)(lambda names: _Layout(names, source.reading.columns))
    rows = chain.from_iterable(table.rows for table in _song_tables(source, kind))
    for number, row in enumerate(rows, 1):
        if holyrics.is_song(row):
            row = holyrics.flattened(row)
            song = layout(tuple(row)).song(row, source, number)
            song.extra = {}  # a program's file, and not the user's table
            yield song
        else:
            yield layout(tuple(row)).song(row, source, number)


def _song_tables(source: Source, kind: str) -> list[Table]:
    failures = source.reading.failures
    tables = [table for table in TABLE_READERS[kind](source, ROLES) if table.names]
    if not tables and source.reading.failures == failures:
        raise InputError("it is empty")
    faults = [_fault(table, source) for table in tables]
    scores = [header_score(table.names, ROLES, source)[0] for table in tables]
    if tables and all(faults):
        raise InputError(faults[scores.index(max(scores))])
    wanted = []
    for table, fault, score in zip(tables, faults, scores, strict=True):
        if fault or (not source.reading.need_text and score < min(2, max(scores))):
            source.reading.skip(f"{source.where} (sheet {table.sheet})")
        else:
            wanted.append(table)
    return wanted


def _fault(table: Table, source: Source) -> str | None:
    """Why `table` is not the table of songs that was asked for."""
    chosen = source.reading.columns
    listed = ", ".join(name[:30] for name in table.names[:12]) + (", …" if table.names[12:] else "")
    for role, name in chosen.items():
        if _match(table.names, name) is None:
            return f"it has no column {name!r} for --{role}-column (it has: {listed})"
    has_text = "text" in chosen or columns_for(table.names, "text") or "slides" in table.names
    if source.reading.need_text and not has_text:
        return f"it has no column of lyrics (it has: {listed}); call it letra or lyrics, or use --text-column"
    return None


def _match(names: tuple[str, ...], wanted: str) -> str | None:
    return wanted if wanted in names else next((name for name in names if plain(name) == plain(wanted)), None)


class _Layout:
    """Which of a row's columns play which role, and the names under which the others are kept."""

    def __init__(self, names: tuple[str, ...], columns: Mapping[str, str]) -> None:
        chosen = {role: match for role, name in columns.items() if (match := _match(names, name))}
        free = tuple(name for name in names if name not in chosen.values())
        found = {role: (chosen[role],) if role in chosen else columns_for(free, role) for role in ROLES}
        self.texts = found["text"]
        self.own = {role: found[role][0] for role in _OWN if found[role]}
        for role in (*_OWN, "label"):
            if found[role][1:] and plain(found[role][0]) == plain(found[role][1]):
                raise ambiguous(found[role][:2], role)
        # A date says more than its year, so it stays.
        dated = self.own.get("year") if {"year", "ano"}.isdisjoint(words(self.own.get("year", ""))) else None
        self.kept = {name: name for name in names if name == dated or name not in self.own.values()}
        # A chosen column must still be the one found when the row is read by its names alone.
        for role in chosen.keys() - set(_OWN):
            self.kept |= {
                rival: set_aside(rival, names)
                for rival in free
                if role_of(rival) == role and rival in self.kept
            }
            if role_of(chosen[role]) != role:
                self.kept[chosen[role]] = role

    def song(self, row: Row, source: Source, number: int) -> Song:
        own = {role: row[name] for role, name in self.own.items() if is_filled(row[name])}
        year = parse_year(own["year"]) if "year" in own else None
        song = source.song(self._text(row), _line(own.get("title")), _line(own.get("author")), year, number)
        song.id = _line(own.get("id")) or song.id
        song.extra = {kept: row[name] for name, kept in self.kept.items()}
        if year is None and "year" in own:
            song.extra[self.own["year"]] = own["year"]
        return song

    def _text(self, row: Row) -> str:
        filled = {_verses(row[name]): name for name in self.texts if is_filled(row[name])}
        if len(filled) > 1:
            raise ambiguous(filled.values(), "text")
        return next(iter(filled), "")


def _line(value: Any) -> str | None:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_line, value)))
    if isinstance(value, dict):
        return _line(value.get("name") or value.get("nome"))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return None if value is None else str(value).strip()


def _verses(value: Any) -> str:
    """Lyrics from text, or from lines or stanzas in a list or an object."""
    if isinstance(value, dict):
        value = [value[name] for name in columns_for(tuple(value), "text")] or list(value.values())
    if not isinstance(value, list):
        return "" if value is None else str(value)
    parts = [_verses(part) for part in value]
    return ("\n\n" if any("\n" in part for part in parts) else "\n").join(parts)
