"""XML files: which program's they are."""

from collections.abc import Iterator

from louvor.errors import InputError
from louvor.songs.readers import openlyrics, opensong
from louvor.songs.readers.formats import PROPRESENTER
from louvor.songs.readers.safe_xml import parse
from louvor.songs.readers.source import Source
from louvor.songs.song import Song


def read(source: Source) -> Iterator[Song]:
    """The song in an OpenLyrics or OpenSong file, or the several under one root."""
    root = parse(source.text())
    if root.tag == "RVPresentationDocument":
        raise InputError(PROPRESENTER)
    elements = [root] if root.tag == "song" else root.findall("song")
    if not elements:
        source.reject("it is XML, but neither OpenLyrics nor OpenSong")
    for number, element in enumerate(elements, 1):
        layout = (
            opensong
            if element.find("properties") is None and element.find("lyrics/verse") is None
            else openlyrics
        )
        yield layout.song_from(source, element, number if elements[1:] else None)
