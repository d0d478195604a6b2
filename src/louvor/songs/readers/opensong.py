"""OpenSong XML, where a line's first character tells what the line is."""

import re
from xml.etree.ElementTree import Element

from louvor.songs.readers.order import as_sung
from louvor.songs.readers.source import Source
from louvor.songs.song import Song

_SECTION = re.compile(r"\[([^\[\]]{0,40})\]\s*")
_NOT_SUNG = (".", ";", "---", "-!!")  # chords, comments, and breaks for the printer


def song_from(source: Source, root: Element, number: int | None) -> Song:
    """The song, with interleaved verses set apart."""
    sections: dict[str, list[str]] = {}
    section = ""
    for line in (root.findtext("lyrics") or "").split("\n"):
        if found := _SECTION.fullmatch(line):
            section = found[1].strip()
        elif not line.startswith(_NOT_SUNG):
            verse = line[0] if line[:1].isdecimal() else ""
            sung = " ".join(line[len(verse) :].replace("_", "").split())
            name = (section or "V") + verse if verse else section
            if sung or name in sections:
                sections.setdefault(name, []).append(re.sub(r" ?\| ?", "\n", sung))
    text = as_sung(
        ((name, "\n".join(lines)) for name, lines in sections.items()), root.findtext("presentation")
    )
    title = root.findtext("title") or source.base
    return source.song(text, title, root.findtext("author"), number=number)
