"""Word documents: one song, or a songbook with a heading over each."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from louvor.songs.cleaning import clean
from louvor.songs.readers.archives import open_office
from louvor.songs.readers.office import Draft, part, shown, songs_of, text_of
from louvor.songs.readers.safe_xml import attribute
from louvor.songs.readers.source import Source
from louvor.songs.song import Song

# Word names styles in its own language, and drops the accented letters: "Título 1" is "Ttulo1".
_HEADING = re.compile(r"(sub)?(?:title|heading|t[ií]?tulo) ?(\d?)", re.I)
_SUBTITLE = 10


def read(source: Source) -> Iterator[Song]:
    """The document's songs."""
    paragraphs = list(shown(part(open_office(source), "word/document.xml"), "p"))
    texts = [text_of(paragraph).strip() for paragraph in paragraphs]
    levels = _levels(paragraphs, texts)
    counts = Counter(level for level in levels.values() if level != _SUBTITLE)
    # The songs' headings are the highest that repeat. Above them lies the songbook's own title.
    top = min((level for level in counts if counts[level] > 1), default=min(counts, default=0))
    drafts = [Draft()]
    for at, text in enumerate(texts):
        level, draft = levels.get(at), drafts[-1]
        if level is None:
            if text or draft.parts:
                draft.parts.append(text)
        elif level == top:
            drafts.append(Draft(text))
        elif level > top and draft.title and not (draft.parts or draft.author):
            draft.author = text
    # Where lines end in soft breaks, a paragraph is a stanza.
    yield from songs_of(source, drafts, "\n\n" if any("\n" in text for text in texts) else "\n")


def _levels(paragraphs: list[Element], texts: list[str]) -> dict[int, int]:
    """The level of each heading that could be a title, by its place. "Refrão" could not."""
    levels = {}
    for at, paragraph in enumerate(paragraphs):
        style = _HEADING.fullmatch(attribute(paragraph.find("pPr/pStyle"), "val") or "")
        if style and _could_be_title(texts[at]):
            levels[at] = _SUBTITLE if style[1] else int(style[2] or 0)
    filled = [at for at, text in enumerate(texts) if text]
    if len(levels) > len(filled) / 2 + 1:  # the style was only a way to make the lyrics large
        return {}
    if levels or len(filled) < 3:
        return levels
    first, second = (paragraphs[at] for at in filled[:2])
    stands_out = _is_bold(first) and not (_is_bold(second) and _could_be_title(texts[filled[1]]))
    return {filled[0]: 0} if stands_out and _could_be_title(texts[filled[0]]) else {}


def _could_be_title(text: str) -> bool:
    return "\n" not in text and len(text) < 150 and bool(clean(text))


def _is_bold(paragraph: Element) -> bool:
    marks = [run.find("rPr/b") for run in shown(paragraph, "r") if text_of(run).strip()]
    return all(mark is not None and attribute(mark, "val") not in {"0", "false"} for mark in marks)
