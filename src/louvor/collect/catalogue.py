"""What a catalogue of recordings offers, and how its recordings add up to songs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from louvor.collect.failures import Unanswered
from louvor.collect.names import artist_key, title_key
from louvor.songs.years import parse_year

_FIRST_RECORDS = 1880
_AND = " + "


@dataclass(frozen=True)
class Artist:
    """An artist as a recording credits them. `link` tells namesakes apart."""

    link: str
    name: str
    credited_as: str = ""


@dataclass(frozen=True)
class Recording:
    """One version of a song, with the year of its earliest known release."""

    link: str
    title: str
    artists: tuple[Artist, ...]
    year: int | None

    def artist_called(self, name: str) -> Artist | None:
        """The credited artist of that name or link. A duo may be credited as two artists."""
        names = " & ".join(artist.name for artist in self.artists)
        together = Artist(_AND.join(artist.link for artist in self.artists), names)
        key = artist_key(name)
        for artist in (*self.artists, together):
            if name == artist.link or (key and key in map(artist_key, (artist.name, artist.credited_as))):
                return artist
        return None


@dataclass
class Listing:
    """What a search found. Unless it is `whole`, the service held some of it back."""

    recordings: list[Recording]
    whole: bool = True


class Catalogue(Protocol):
    """A service that knows who recorded what, and when."""

    name: str

    def by_artist(self, artist: str) -> tuple[str, Listing]:
        """The one artist that a name or link means, as `artist_called` takes it, and their recordings."""

    def by_title(self, title: str, artist: str) -> Listing:
        """The recordings that may be versions of one song."""

    def in_bulk(self, artist: str, titles: int) -> Listing | None:
        """All that is credited to a name, if that takes fewer requests than so many titles would."""


def release_year(released: str | None) -> int | None:
    """The year of a release date. Catalogues hold placeholders too, such as 0000."""
    year = parse_year((released or "")[:4])
    return year if year and _FIRST_RECORDS <= year <= date.today().year + 1 else None


def versions_by_title(recordings: Iterable[Recording], artist: str) -> dict[str, list[Recording]]:
    """The recordings that credit `artist`, grouped into songs by their title's key."""
    songs = defaultdict(list)
    for recording in recordings:
        if recording.artist_called(artist):
            songs[title_key(recording.title)].append(recording)
    return dict(songs)


def earliest(versions: Iterable[Recording]) -> Recording:
    """The first version to be released; an undated one only if none has a date."""
    return min(versions, key=lambda one: (one.year is None, one.year, len(one.title), one.link))


def namesakes(recordings: Iterable[Recording], name: str) -> dict[str, str]:
    """The link of each artist called `name`, with one of their titles."""
    found = {
        artist.link: f"({one.title[:40]!r})" for one in recordings if (artist := one.artist_called(name))
    }
    # A duo credited now as one artist and now as two is not its own namesake.
    return {link: title for link, title in found.items() if _AND not in link} or found


def only_artist(catalogue: str, name: str, links: dict[str, str]) -> str:
    """The one link in `links`, which gives each a hint. To mix two artists' songs would spoil a corpus."""
    if not links:
        raise Unanswered(f"{catalogue} has no artist of that name; check its spelling there")
    if len(links) > 1:
        listed = ", ".join(f"{link} {hint}".strip() for link, hint in links.items())
        raise Unanswered(f"{catalogue} has several artists called {name!r}; give the link of one: {listed}")
    return next(iter(links))
