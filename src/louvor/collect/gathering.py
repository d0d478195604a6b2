"""Listing the songs of artists or of a genre, and fetching their lyrics."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tqdm import tqdm

from louvor.collect.catalogue import Artist, Catalogue, earliest, versions_by_title
from louvor.collect.dating import FAILED, Dating, first_release, look_up
from louvor.collect.failures import Unanswered
from louvor.collect.lrclib import Lrclib, Lyrics
from louvor.collect.names import LONGEST_NAME, base_title, title_key
from louvor.collect.spotify import Spotify
from louvor.errors import LouvorError, UsageError
from louvor.songs.text import plain

COLUMNS = (
    "id",
    "title",
    "author",
    "year",
    "year_source",
    "year_note",
    "text",
    "source",
    "text_source",
    "note",
)
Report = Callable[[str], object]


@dataclass(frozen=True)
class Listed:
    """A song that a catalogue lists, whatever the number of its versions."""

    title: str
    artist: Artist
    dating: Dating

    @property
    def id(self) -> str:
        """An id that is the same on every run, so that labels given to the song stay with it."""
        key = f"{self.artist.link}\n{title_key(self.title)}"
        return f"collected:{hashlib.sha256(key.encode()).hexdigest()[:12]}"


def list_songs(
    catalogue: Catalogue, artists: Sequence[str], genres: Sequence[str], years: range | None, report: Report
) -> tuple[list[Listed], int]:
    """Each song once, and how many artists and genres could not be listed. Each of those is reported."""
    if not artists and not genres:
        raise UsageError("name at least one artist, or give --artists-from or --genre")
    for name in (*artists, *genres):
        if not plain(name) or len(name) > LONGEST_NAME or not "".join(name.split()).isprintable():
            raise UsageError(f"{name[:40]!r} needs to be a name of up to {LONGEST_NAME} printable characters")
    jobs = {name: partial(songs_of_artist, catalogue, name.strip()) for name in artists}
    for genre in genres:
        if not isinstance(catalogue, Spotify):
            raise UsageError("only Spotify searches by genre; add --catalogue spotify")
        jobs[f"genre {genre}"] = partial(songs_of_genre, catalogue, genre, years)
    songs: dict[str, Listed] = {}
    missed = 0
    for name, job in tqdm(jobs.items(), desc=catalogue.name, unit="search", disable=None):
        try:
            songs |= {song.id: song for song in job(report)}
        except Unanswered as error:
            missed += 1
            report(f"{name}: {error}")
    if not songs:
        raise LouvorError("no song was found, so nothing was written")
    # A failed look-up stays, so that it is seen and tried again.
    kept = [one for one in songs.values() if not years or one.dating.year in years or one.dating.failed]
    if left_out := len(songs) - len(kept):
        report(f"Left out {left_out:,} songs whose first release is unknown or outside those years")
    return kept, missed


def songs_of_artist(catalogue: Catalogue, name: str, report: Report) -> list[Listed]:
    """The songs of the artist with this name or link."""
    known_as, listing = catalogue.by_artist(name)
    by_title = versions_by_title(listing.recordings, known_as)
    by_title.pop("", None)
    if not by_title:
        raise Unanswered(f"{catalogue.name} lists no song by this artist")
    if not listing.whole:
        report(f"warning: {catalogue.name} showed only part of {name}'s recordings, so songs may be missing")
    # One credit for all the songs, so that one artist is one author in the corpus.
    credits = (one.artist_called(known_as) for one in listing.recordings)
    artist = min(filter(None, credits), key=lambda one: (len(one.link), one.link, one.name))
    songs = []
    for _, versions in sorted(by_title.items()):
        title = base_title(earliest(versions).title)
        if listing.whole:
            dating = first_release(versions, known_as)
        else:
            dating = look_up(catalogue, title, artist.name, known_as)
        songs.append(Listed(title, artist, dating))
    return songs


def songs_of_genre(spotify: Spotify, genre: str, years: range | None, report: Report) -> list[Listed]:
    """The songs of a genre that had a release in `years`, each dated by its first release."""
    tracks: dict[tuple[str, str], tuple[str, Artist]] = {}
    # A search shows at most a thousand tracks, so each year has its own.
    searches: list[int | None] = list(years) if years else [None]
    for year in tqdm(searches, desc=genre, unit="year", disable=None):
        listing = spotify.by_genre(genre, year)
        if not listing.whole:
            report(f"warning: Spotify showed only {len(listing.recordings):,} tracks of {year or genre}")
        for track in listing.recordings:
            if track.artists and (key := title_key(track.title)):
                tracks.setdefault((track.artists[0].link, key), (base_title(track.title), track.artists[0]))
    if not tracks:
        raise Unanswered("Spotify finds no track; an unknown genre finds none")
    # The track that was found may be a reissue, whose date is not the song's.
    return [
        Listed(title, artist, look_up(spotify, title, artist.name, artist.link))
        for title, artist in tqdm(tracks.values(), desc="years", unit="song", disable=None)
    ]


def with_lyrics(songs: Iterable[Listed], lrclib: Lrclib | None) -> Iterator[dict[str, Any]]:
    """A row for each song. One with no lyrics keeps its row, with the reason in `note`."""
    for song in tqdm(songs, desc="lyrics", unit="song", disable=None if lrclib else True):
        try:
            lyrics = lrclib.lyrics(song.title, song.artist.name) if lrclib else Lyrics()
        except Unanswered as error:
            lyrics = Lyrics(note=f"{FAILED}: {error}")
        dated = (song.dating.year, song.dating.source, song.dating.note)
        worded = (lyrics.text, "lrclib" if lrclib else None, lyrics.link, lyrics.note)
        yield dict(zip(COLUMNS, (song.id, song.title, song.artist.name, *dated, *worded), strict=True))
