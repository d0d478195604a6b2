"""What Word and PowerPoint files share: both are zips of XML in which runs of text make paragraphs.

Reading that XML directly finds text in tables, groups and text boxes, and never loads a picture.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from louvor.errors import InputError
from louvor.songs.readers.limits import LARGEST_PART, check_size
from louvor.songs.readers.plain import song_from
from louvor.songs.readers.safe_xml import parse
from louvor.songs.readers.source import Source
from louvor.songs.song import Song

_CHARACTERS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
# Properties, tracked deletions, and the second copy that Office keeps of a text box.
_NOT_SHOWN = {"pPr", "del", "moveFrom", "Fallback"}


@dataclass
class Draft:
    """A song being gathered from under its heading."""

    title: str | None = None
    author: str | None = None
    parts: list[str] = field(default_factory=list)


def part(package: ZipFile, name: str) -> Element:
    """One XML file of the package."""
    if name not in package.NameToInfo:
        raise InputError(f"it is damaged (it lacks {name})")
    check_size(package.getinfo(name).file_size, LARGEST_PART, "its text")
    return parse(package.read(name))


def shown(element: Element, tag: str) -> Iterator[Element]:
    """The elements called `tag` under `element`, at any depth, that a reader of the page would see."""
    for child in element:
        if child.tag == tag:
            yield child
        if child.tag not in _NOT_SHOWN:
            yield from shown(child, tag)


def text_of(element: Element) -> str:
    """A paragraph's text, without that of any text box anchored in it."""
    return "".join(
        (child.text or "") if child.tag == "t" else _CHARACTERS.get(child.tag) or text_of(child)
        for child in element
        if child.tag not in _NOT_SHOWN and child.tag != "p"
    )


def songs_of(source: Source, drafts: list[Draft], between: str) -> Iterator[Song]:
    """The drafts as songs. The first holds whatever came before any heading."""
    if drafts[1:] and not "".join(drafts[0].parts).strip():
        drafts = drafts[1:]
    for number, draft in enumerate(drafts, 1):
        yield song_from(
            source, between.join(draft.parts), draft.title, draft.author, number if drafts[1:] else None
        )
