"""Filling in the years that a table of songs lacks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm

from louvor.collect.catalogue import Catalogue, Recording, earliest, namesakes, versions_by_title
from louvor.collect.failures import Unanswered
from louvor.collect.names import LONGEST_NAME, artist_key, is_generic, title_key
from louvor.errors import InputError
from louvor.results.rows import kept_names
from louvor.songs.columns import columns_for, role_of, value_of
from louvor.songs.readers.header import is_filled
from louvor.songs.song import Song
from louvor.songs.text import plain
from louvor.songs.years import parse_year

COLUMNS = ("id", "title", "author", "year", "year_source", "year_note")
FAILED = "look-up failed"
NOT_FOUND = "not found"
NO_DATE = "found, with no date"
NO_NAMES = "needs a title and an author"
TOO_LONG = f"title or author longer than the limit of {LONGEST_NAME} characters"
UNREAD = "kept, though not read as a year"
GENERIC = "doubtful: many tracks have this title"
NAMESAKES = "doubtful: several artists have this name"
PARTIAL = "doubtful: the catalogue showed only some versions"
# How R, pandas, spreadsheets and people write "unknown"; "" is a dash or a question mark.
_NO_YEAR = {"", "0", "na", "n a", "nan", "null", "none", "n d", "s d", "sem data", "desconhecido", "unknown"}


@dataclass(frozen=True)
class Dating:
    """A song's first release year and the link to that recording, or the reason why there is none."""

    year: int | None = None
    source: str | None = None
    note: str | None = None

    @property
    def failed(self) -> bool:
        """Whether the catalogue gave no answer, so that another run may do better."""
        return (self.note or "").startswith(FAILED)


def first_release(versions: Sequence[Recording], artist: str, whole: bool = True) -> Dating:
    """The year of a song, from its versions. A doubt leaves it empty."""
    if not versions:
        return Dating(note=NOT_FOUND)
    first = earliest(versions)
    if is_generic(first.title):
        return Dating(note=GENERIC)
    if len(namesakes(versions, artist)) > 1:
        return Dating(note=NAMESAKES)
    if not whole:
        return Dating(note=PARTIAL)
    return Dating(first.year, first.link) if first.year else Dating(note=NO_DATE)


def look_up(catalogue: Catalogue, title: str, artist: str, link: str | None = None) -> Dating:
    """The year of one song, by a search for its title. `link` tells the artist from any namesake."""
    try:
        listing = catalogue.by_title(title, artist)
    except Unanswered as error:
        return Dating(note=f"{FAILED}: {error}")
    versions = versions_by_title(listing.recordings, link or artist).get(title_key(title), [])
    return first_release(versions, link or artist, listing.whole)


def fill_years(
    songs: Sequence[Song], catalogue: Catalogue, year_column: str | None = None
) -> list[dict[str, Any]]:
    """A row for each song, in order and with its other columns. A year that was there stays."""
    if not any(song.title and song.author for song in songs):
        raise InputError(
            "no song has both a title and an author; name them with --title-column and --author-column"
        )
    wanted: dict[str, list[Song]] = defaultdict(list)
    for song in songs:
        if song.year is None and not _obstacle(song, year_column):
            wanted[artist_key(song.author or "")].append(song)
    found: dict[tuple[str, str], Dating] = {}
    with tqdm(total=sum(map(len, wanted.values())), desc="years", unit="song", disable=None) as progress:
        for group in wanted.values():
            for key, dating in _of_artist(catalogue, group):
                found[key] = dating
                progress.update()
    return [_row(song, found, year_column) for song in songs]


def _of_artist(catalogue: Catalogue, songs: list[Song]) -> Iterator[tuple[tuple[str, str], Dating]]:
    artist = songs[0].author or ""
    try:
        listing = catalogue.in_bulk(artist, len(set(map(_key, songs))))
    except Unanswered:  # narrower searches may still work
        listing = None
    known = versions_by_title(listing.recordings, artist) if listing and listing.whole else None
    for song in songs:
        key = _key(song)
        if known is None:
            yield key, look_up(catalogue, song.title or "", artist)
        else:
            yield key, first_release(known.get(key[1], []), artist)


def _key(song: Song) -> tuple[str, str]:
    return artist_key(song.author or ""), title_key(song.title or "")


def _unread_year(song: Song, year_column: str | None) -> str | None:
    """The column in which the user wrote something like "anos 90" for the year."""
    for name in song.extra:
        is_year = plain(name) == plain(year_column) if year_column else role_of(name) == "year"
        if is_year and is_filled(song.extra[name]) and parse_year(song.extra[name]) is None:
            return name
    return None


def _obstacle(song: Song, year_column: str | None) -> str | None:
    """Why an undated song is not looked up."""
    if (unread := _unread_year(song, year_column)) and plain(str(song.extra[unread])) not in _NO_YEAR:
        return UNREAD
    if max(len(song.title or ""), len(song.author or "")) > LONGEST_NAME:
        return TOO_LONG
    return None if all(_key(song)) else NO_NAMES


def _row(song: Song, found: Mapping[tuple[str, str], Dating], year_column: str | None) -> dict[str, Any]:
    dating = Dating(song.year)
    if song.year is None:
        obstacle = _obstacle(song, year_column)
        dating = Dating(note=obstacle) if obstacle else found[_key(song)]
    unread = _unread_year(song, year_column) if song.year is None else None
    year = dating.year or (song.extra[unread] if unread else None)
    source = dating.source or value_of(song, "year_source")
    row = dict(zip(COLUMNS, (song.id, song.title, song.author, year, source, dating.note), strict=True))
    merged = {unread, "year_note", *columns_for(tuple(song.extra), "year_source")[:1]}
    others = {name: value for name, value in song.extra.items() if name not in merged}
    return row | dict(zip(kept_names(tuple(others), COLUMNS), others.values(), strict=True))
