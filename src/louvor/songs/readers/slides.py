"""PowerPoint presentations: a stanza on each slide, and perhaps a title slide before each song."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from louvor.songs.cleaning import clean
from louvor.songs.readers.archives import open_office
from louvor.songs.readers.office import Draft, part, shown, songs_of, text_of
from louvor.songs.readers.safe_xml import attribute
from louvor.songs.readers.source import Source
from louvor.songs.song import Song

_MARGINS = {"ftr", "dt", "sldNum", "hdr"}
_WHOLE_SONG = 8  # lines; a slide that has as many under its own title is a song


@dataclass
class _Slide:
    title: str  # a single line in the title box; more than that is lyrics
    boxes: list[str]
    subtitled: bool = False
    titled_lyrics: bool = False  # the title box holds several lines

    @property
    def lines(self) -> list[str]:
        return "\n".join(self.boxes).splitlines()

    @property
    def is_cover(self) -> bool:
        return bool(self.title) and len(self.lines) <= self.subtitled


def read(source: Source) -> Iterator[Song]:
    """The presentation's songs."""
    slides = [slide for slide in map(_slide, _pages(open_office(source))) if slide.title or slide.boxes]
    _drop_footers(slides)
    if (
        slides[1:]
        and not slides[0].title
        and not slides[0].lines[1:]
        and all(s.lines[1:] for s in slides[1:])
    ):
        slides[0] = _Slide(slides[0].boxes[0], [])  # a title slide made with a plain text box
    titles = Counter(slide.title for slide in slides if slide.title)
    drafts = [Draft()]
    for at, slide in enumerate(slides):
        draft = drafts[-1]
        if _opens_song(slides, at):
            drafts.append(Draft(slide.title, "".join(slide.lines) or None))
            continue
        # A title that differs from slide to slide is the stanza's first line.
        repeated = titles[slide.title] > 1 and 1 not in titles.values()
        heads = repeated or len(titles) == 1 or slide.title == draft.title or len(slide.lines) >= _WHOLE_SONG
        if not slide.title or slide.is_cover or not heads:
            draft.parts.append("\n".join([slide.title, *slide.boxes]).strip())
            continue
        if slide.title != draft.title and (draft.parts or not draft.title):
            drafts.append(Draft(slide.title))
        drafts[-1].parts.append("\n".join(slide.boxes))
    yield from songs_of(source, drafts, "\n\n")


def _opens_song(slides: list[_Slide], at: int) -> bool:
    """Whether a slide is a song's title alone, and not one more line of lyrics typed in the title box."""
    if not slides[at].is_cover or at + 1 == len(slides) or slides[at + 1].is_cover:
        return False
    return at == 0 or not (slides[at + 1].titled_lyrics or slides[at + 1].subtitled)


def _pages(package: ZipFile) -> Iterator[Element]:
    """The slides in the order of the show, which is not that of their files."""
    links = {
        link.get("Id"): link.get("Target", "") for link in part(package, "ppt/_rels/presentation.xml.rels")
    }
    listed = (links[attribute(entry, "id")] for entry in part(package, "ppt/presentation.xml").iter("sldId"))
    for target in dict.fromkeys(listed):
        yield part(package, posixpath.normpath(posixpath.join("/ppt", target)).lstrip("/"))


def _slide(page: Element) -> _Slide:
    slide = _Slide("", [])
    for shape in _shapes(page.find("cSld/spTree")):
        holder = shape.find("nvSpPr/nvPr/ph")
        kind = "" if holder is None else holder.get("type", "")
        text = "\n".join(text_of(paragraph).strip() for paragraph in shown(shape, "p")).strip()
        is_title = kind in {"title", "ctrTitle"}
        if not text or kind in _MARGINS:
            continue
        if is_title and "\n" not in text and not slide.title:
            slide.title = text if clean(text) else ""  # "Refrão" is neither a name nor sung
        else:
            slide.boxes.append(text)
            slide.subtitled |= kind == "subTitle"
            slide.titled_lyrics |= is_title
    return slide


def _shapes(group: Element | None) -> Iterator[Element]:
    """Text boxes and tables from the top of the slide down, whatever the order in which they were drawn."""
    shapes = [
        child for child in ([] if group is None else group) if child.tag in {"sp", "grpSp", "graphicFrame"}
    ]
    corners = [
        shape.find("*/xfrm/off") if shape.tag != "graphicFrame" else shape.find("xfrm/off")
        for shape in shapes
    ]
    places = [
        (0, 0) if corner is None else (int(corner.get("y", 0)), int(corner.get("x", 0))) for corner in corners
    ]
    for at in sorted(range(len(shapes)), key=places.__getitem__):
        yield from _shapes(shapes[at]) if shapes[at].tag == "grpSp" else [shapes[at]]


def _drop_footers(slides: list[_Slide]) -> None:
    """Remove a one-line box that stands beside the lyrics on every slide, such as the church's name."""
    full = [slide for slide in slides if not slide.is_cover and (slide is not slides[0] or slide.lines[1:])]
    if len(full) < 2 or not all(slide.boxes[1:] for slide in full):
        return
    footers = {box for box in set.intersection(*(set(slide.boxes) for slide in full)) if "\n" not in box}
    for slide in slides:
        kept = [box for box in slide.boxes if box not in footers]
        slide.boxes = kept if kept or slide.title else slide.boxes
