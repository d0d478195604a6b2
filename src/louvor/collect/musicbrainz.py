"""MusicBrainz, the default catalogue. It needs no key."""

import re

from pydantic import BaseModel, Field

from louvor.collect.catalogue import Artist, Listing, Recording, namesakes, only_artist, release_year
from louvor.collect.failures import Unanswered
from louvor.collect.names import base_title, spellings
from louvor.collect.service import Service, Session

PAGE = 100
MOST_RECORDINGS = 10_000
_SITE = "https://musicbrainz.org"
_ARTIST_ID = re.compile(r"(?:^|/artist/)([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b")
_LUCENE = re.compile(r'[-+&|!(){}\[\]^"~*?:\\/]')


class _Artist(BaseModel):
    id: str
    name: str = ""


class _Credit(BaseModel):
    name: str = ""
    artist: _Artist


class _Release(BaseModel):
    date: str | None = None


class _Recording(BaseModel):
    id: str
    title: str | None = None
    first_release: str | None = Field(None, alias="first-release-date")
    credits: list[_Credit] = Field([], alias="artist-credit")
    releases: list[_Release] | None = None

    def recording(self) -> Recording:
        dates = [self.first_release, *(release.date for release in self.releases or [])]
        artists = tuple(
            Artist(f"{_SITE}/artist/{one.artist.id}", one.artist.name or one.name, one.name)
            for one in self.credits
        )
        year = min(filter(None, map(release_year, dates)), default=None)
        return Recording(f"{_SITE}/recording/{self.id}", self.title or "", artists, year)


class _Page(BaseModel):
    count: int
    recordings: list[_Recording] = []


def phrase(text: str) -> str:
    """`text` as a Lucene phrase, in which nothing is an operator."""
    return '"' + _LUCENE.sub(r"\\\g<0>", " ".join(text.split())) + '"'


class MusicBrainz:
    """The `Catalogue` of MusicBrainz's recording search."""

    name = "MusicBrainz"

    def __init__(self, session: Session) -> None:
        self._service = Service(session, self.name, "LOUVOR_MUSICBRAINZ_URL", f"{_SITE}/ws/2", pause=1.0)

    def by_artist(self, artist: str) -> tuple[str, Listing]:
        if known := _ARTIST_ID.search(artist):
            return f"{_SITE}/artist/{known[1]}", self._search(f"arid:{known[1]}")
        listing = self._search(_credited(artist))
        only_artist(self.name, artist, namesakes(listing.recordings, artist))
        return artist, listing

    def by_title(self, title: str, artist: str) -> Listing:
        return self._search(f"recording:{phrase(base_title(title))} AND {_credited(artist)}")

    def in_bulk(self, artist: str, titles: int) -> Listing | None:
        query = _credited(artist)
        if titles > 1 and self._page(query, 0).count <= min(titles * PAGE, MOST_RECORDINGS):
            return self._search(query)
        return None

    def _search(self, query: str) -> Listing:
        found: dict[str, Recording] = {}
        offset = 0
        while True:
            page = self._page(query, offset)
            if page.count > MOST_RECORDINGS:
                raise Unanswered(
                    f"more than the limit of {MOST_RECORDINGS:,} recordings match; give the artist's link"
                )
            found |= {one.id: one.recording() for one in page.recordings}
            offset += len(page.recordings)
            if offset >= page.count or not page.recordings:
                # Results of equal score can move between pages, so that some never show.
                return Listing(list(found.values()), whole=len(found) >= page.count)

    def _page(self, query: str, offset: int) -> _Page:
        return self._service.get(
            "/recording", {"query": query, "fmt": "json", "limit": PAGE, "offset": offset}, _Page
        )


def _credited(artist: str) -> str:
    terms = [f"artist:{phrase(name)}" for name in spellings(artist)]
    return f"({' OR '.join(terms)})" if terms[1:] else terms[0]
