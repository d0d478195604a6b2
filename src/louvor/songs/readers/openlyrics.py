"""OpenLyrics XML."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from louvor.songs.language import foreign_language
from louvor.songs.readers.order import as_sung, joined
from louvor.songs.readers.plain import from_name
from louvor.songs.readers.source import Source
from louvor.songs.song import Song
from louvor.songs.years import parse_year

_SPACE = re.compile(r"\s+")


def song_from(source: Source, root: Element, number: int | None) -> Song:
    """The song, in Portuguese if it has several languages."""
    by_language: dict[str, list[Element]] = {}
    verses = root.findall("lyrics/verse")
    for verse in verses:
        by_language.setdefault(_language(verse), []).append(verse)
    texts = {verse: _verse(verse) for verse in verses}
    language = "pt" if "pt" in by_language else next(iter(by_language), "")
    if language != "pt" and len(by_language) > 1:  # the unmarked verses may be the Portuguese ones
        unmarked = " ".join(texts[verse] for verse in by_language.get("", ()))
        language = "" if len(unmarked) > 40 and not foreign_language(unmarked) else language
    # A verse with no language is shared by all, unless it is the original of a translated one.
    translated = {verse.get("name") for verse in by_language.get(language, ())}
    sections = [
        (verse.get("name", ""), texts[verse])
        for verse in verses
        if _language(verse) == language or (not _language(verse) and verse.get("name") not in translated)
    ]
    titles = sorted(root.iterfind("properties/titles/title"), key=lambda title: _language(title) != language)
    authors = (author.text.strip() for author in root.iterfind("properties/authors/author") if author.text)
    return source.song(
        as_sung(sections, root.findtext("properties/verseOrder")),
        titles[0].text if titles else from_name(source)[0],
        ", ".join(dict.fromkeys(authors)),
        parse_year(root.findtext("properties/released")),
        number,
    )


def _language(element: Element) -> str:
    return element.get("lang", "").lower()[:2]


def _verse(verse: Element) -> str:
    def blocks() -> Iterator[str]:
        for lines in verse.iterfind("lines"):
            # A line break in the file is only layout, unless the writer used no <br/> at all.
            marked = lines.find(".//br") is not None or lines.find("line") is not None
            text = "\n".join(" ".join(line.split()) for line in "".join(_pieces(lines, marked)).split("\n"))
            repeat = lines.get("repeat", "")
            for _ in range(int(repeat) if repeat.isdecimal() and len(repeat) < 3 else 1):
                yield text

    return joined(blocks(), "\n")


def _pieces(element: Element, marked: bool) -> Iterator[str]:
    def text(value: str | None) -> str:
        return _SPACE.sub(" ", value or "") if marked else value or ""

    yield text(element.text)
    for child in element:
        if child.tag != "comment":
            yield from _pieces(child, marked)
        yield "\n" * (child.tag in {"br", "line"}) + text(child.tail)
