"""LRCLIB, the source of lyrics. It needs no key."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel, Field, RootModel

from louvor.collect.failures import Unanswered
from louvor.collect.names import artist_key, title_key
from louvor.collect.service import Service, Session
from louvor.collect.uploads import words_of

NOT_FOUND = "no lyrics found"
INSTRUMENTAL = "instrumental"
_SITE = "https://lrclib.net"
_GUESTS = re.compile(r"[,;/]| \(?(?:feat|ft|part)\. ", re.I)


class _Record(BaseModel):
    id: int
    title: str | None = Field(None, alias="trackName")
    artist: str | None = Field(None, alias="artistName")
    instrumental: bool | None = None
    plain: str | None = Field(None, alias="plainLyrics")
    synced: str | None = Field(None, alias="syncedLyrics")

    def is_of(self, title: str, artist: str) -> bool:
        credited = [self.artist or "", *_GUESTS.split(self.artist or "")]
        return title_key(self.title or "") == title_key(title) and artist_key(artist) in map(
            artist_key, credited
        )


_One = RootModel[_Record | None]
_Many = RootModel[list[_Record]]


@dataclass(frozen=True)
class Lyrics:
    """A song's words and where they came from. `note` says why there are none, or none to judge."""

    text: str | None = None
    link: str | None = None
    note: str | None = None


class Lrclib:
    """Lyrics by title and artist."""

    def __init__(self, session: Session) -> None:
        self._service = Service(
            session, "LRCLIB", "LOUVOR_LRCLIB_URL", _SITE, pause=0.5, miss="TrackNotFound"
        )

    def lyrics(self, title: str, artist: str) -> Lyrics:
        """The first upload of this very song that holds its words, in Portuguese if any is."""
        best = Lyrics(note=NOT_FOUND)
        for record in self._records({"track_name": title, "artist_name": artist}):
            if not record.is_of(title, artist):
                continue
            upload = (record.plain or "").strip() or record.synced or ""
            text, problem = words_of(upload, title, artist)
            if text and not record.instrumental:
                best = Lyrics(text, f"{_SITE}/api/get/{record.id}", problem)
                if problem is None:
                    break
            elif not best.text and record.instrumental:
                best = Lyrics(note=INSTRUMENTAL)
            elif not best.text and upload:
                best = Lyrics(note=f"{NOT_FOUND} (the upload: {problem})")
        return best

    def _records(self, query: dict[str, str]) -> Iterator[_Record]:
        """The record of exactly these names, and only if that one won't do, those of a search."""
        # Its documentation has the first demand an album and a duration too, which the search does not.
        with suppress(Unanswered):
            if exact := self._service.get("/api/get", query, _One).root:
                yield exact
        yield from self._service.get("/api/search", query, _Many).root
