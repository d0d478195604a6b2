"""Spotify, with the user's own credentials. It gives titles, artists and years, and never a model's input."""

import os
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel, Field

from louvor.collect.catalogue import Artist, Listing, Recording, only_artist, release_year
from louvor.collect.failures import Unanswered, Unauthorised
from louvor.collect.names import artist_key, base_title
from louvor.collect.service import Service, Session
from louvor.errors import LouvorError, UsageError

CREDENTIALS = ("SPOTIFY_CLIENT_ID", "SPOTIFY_CLIENT_SECRET")
PAGE, TRACKS_PAGE = 10, 50
MOST_ITEMS = 1000  # a search goes no deeper
_SITE = "https://open.spotify.com"
_ARTIST_ID = re.compile(r"(?:spotify:artist:|spotify\.com/(?:[\w-]+/)?artist/)([0-9A-Za-z]+)")


class _Token(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$", repr=False)


class _Item(BaseModel):
    """An artist, an album or a track."""

    id: str | None = None
    name: str | None = None
    release_date: str | None = None
    album: _Item | None = None
    artists: list[_Item] = []

    def artist(self) -> Artist:
        return Artist(f"{_SITE}/artist/{self.id}", self.name or "")

    def recording(self, album: _Item | None) -> Recording:
        year = release_year(album.release_date if album else None)
        artists = tuple(one.artist() for one in self.artists)
        return Recording(f"{_SITE}/track/{self.id}", self.name or "", artists, year)


class _Page(BaseModel):
    # `next` is left out: paging by offset sends the token to no address that a reply chose.
    items: list[_Item | None]
    total: int


class _Tracks(BaseModel):
    page: _Page = Field(alias="tracks")


class _Artists(BaseModel):
    page: _Page = Field(alias="artists")


class Spotify:
    """The `Catalogue` of Spotify's Web API, which can also search by genre."""

    name = "Spotify"

    def __init__(self, session: Session) -> None:
        self._credentials = tuple(os.environ.get(name, "").strip() for name in CREDENTIALS)
        if not all(self._credentials):
            raise UsageError(f"Spotify needs {' and '.join(CREDENTIALS)} in the environment")
        self._api = Service(session, self.name, "LOUVOR_SPOTIFY_URL", "https://api.spotify.com/v1", pause=0.5)
        self._accounts = Service(
            session, self.name, "LOUVOR_SPOTIFY_ACCOUNTS_URL", "https://accounts.spotify.com", pause=0
        )
        self._token: _Token | None = None

    def by_artist(self, artist: str) -> tuple[str, Listing]:
        known = _ARTIST_ID.search(artist)
        link = f"{_SITE}/artist/{known[1]}" if known else self._artist_link(artist)
        path = f"/artists/{_segment(link.rpartition('/')[2])}/albums"
        albums, whole = self._items(path, PAGE, include_groups="album,single,compilation")
        listing = Listing([], whole)
        for album in albums:
            tracks, whole = self._items(f"/albums/{_segment(album.id)}/tracks", TRACKS_PAGE)
            listing.recordings += [track.recording(album) for track in tracks]
            listing.whole &= whole
        return link, listing

    def by_title(self, title: str, artist: str) -> Listing:
        return self._tracks(f"track:{_quoted(base_title(title))} artist:{_quoted(artist)}")

    def in_bulk(self, artist: str, titles: int) -> Listing | None:
        return None  # an artist costs a request for each album, and their number is not known beforehand

    def by_genre(self, genre: str, year: int | None) -> Listing:
        """The tracks of a genre that came out in a year, reissues included."""
        return self._tracks(f"genre:{_quoted(genre)}" + (f" year:{year}" if year else ""))

    def _artist_link(self, name: str) -> str:
        query = {"q": f"artist:{_quoted(name)}", "type": "artist", "limit": PAGE}
        found = (item.artist() for item in self._get("/search", query, _Artists).page.items if item)
        namesakes = {one.link: "" for one in found if artist_key(one.name) == artist_key(name)}
        return only_artist(self.name, name, namesakes)

    def _tracks(self, query: str) -> Listing:
        tracks, whole = self._items("/search", PAGE, q=query, type="track")
        return Listing([track.recording(track.album) for track in tracks], whole)

    def _items(self, path: str, limit: int, **filters: str) -> tuple[list[_Item], bool]:
        """The items of every page, and whether they are all that there are."""
        items: list[_Item | None] = []
        while True:
            query = {**filters, "limit": limit, "offset": len(items)}
            page = self._get(path, query, _Tracks).page if "q" in filters else self._get(path, query, _Page)
            items += page.items
            if len(items) >= min(page.total, MOST_ITEMS) or not page.items:
                return [item for item in items if item and item.id], len(items) >= page.total

    def _get[Reply: BaseModel](self, path: str, query: Mapping[str, Any], shape: type[Reply]) -> Reply:
        query = {**query, "market": "BR"}  # with no market, everything counts as unavailable
        try:
            return self._api.get(path, query, shape, self._bearer)
        except Unauthorised:  # a token lasts an hour
            self._token = None
            return self._api.get(path, query, shape, self._bearer)

    def _bearer(self) -> dict[str, str]:
        if self._token is None:
            form = {"grant_type": "client_credentials"}
            try:
                self._token = self._accounts.ask(
                    "POST", "/api/token", _Token, data=form, auth=self._credentials
                )
            except (Unanswered, Unauthorised) as error:
                raise LouvorError(f"no token: {error}; check {' and '.join(CREDENTIALS)}") from None
        return {"Authorization": f"Bearer {self._token.access_token}"}


def _quoted(text: str) -> str:
    """`text` as the value of a filter. The syntax has no escapes, so what would end the value goes."""
    return '"' + " ".join(re.sub(r'["\\:]', " ", text).split()) + '"'


def _segment(item_id: str | None) -> str:
    return quote(item_id or "", safe="")
