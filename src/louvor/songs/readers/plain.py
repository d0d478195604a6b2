"""Plain text: bare lyrics, a sheet copied from Cifra Club, or an export from Holyrics or SongSelect."""

import re
from collections.abc import Iterator

from louvor.songs.columns import role_of
from louvor.songs.readers.source import Source
from louvor.songs.song import Song
from louvor.songs.text import plain
from louvor.songs.years import parse_year

_FIELD = re.compile(r"([^\W\d][\w\u0300-\u036f ]{1,24}):[ \t]*(.{0,200})")
_TITLE_FIELD = re.compile(r"^(?=[ \t]*(?:t(?:í|i\u0301?)tulo|title) ?:)", re.I | re.M)
_KEY = re.compile(r"(?i:tom|tonalidade) ?: ?(?:[A-G]|$)")
_HOLYRICS_LABEL = re.compile(r"^[ \t]*##?\(.*$", re.M)
_COMMENT = re.compile(r"^[ \t]*//.*\n?", re.M)
_REPEAT_END = re.compile(r"[^\s/] ?/{2,4} ?$", re.M)
_CCLI = re.compile(r"^CCLI (?:Song )?#|^N\S+ (?:da \S+ )?CCLI", re.M)
_DASH = re.compile(r" [-–—] ")
_BRACKETED_ARTIST = re.compile(r"(.+) \(([^()]*[^\W\d][^()]*)\)")
_NOT_AN_ARTIST = {"ao vivo", "playback", "cifra", "letra", "copia", "copy", "acustico", "cifra club"}
_HEADING_LINES = 12


def read(source: Source, text: str) -> Iterator[Song]:
    """The song in `text`, or the several songs where each opens with a `Título:` line."""
    parts = _TITLE_FIELD.split(text)
    if len(parts) <= 2:
        yield song_from(source, text)
        return
    parts = parts if any(map(str.isalpha, parts[0])) else parts[1:]
    for number, part in enumerate(parts, 1):
        yield song_from(source, part, number=number)


def song_from(
    source: Source, text: str, title: str | None = None, author: str | None = None, number: int | None = None
) -> Song:
    """One song, less its heading. What the text doesn't tell comes from the file's name."""
    text = _HOLYRICS_LABEL.sub("", text)
    if "//" in text and not _REPEAT_END.search(text):  # words between two // are sung twice
        text = _COMMENT.sub("", text)
    named_title, named_author = from_name(source) if number is None else (None, None)
    lines = text.lstrip("\n").split("\n", _HEADING_LINES)
    fields = _take_fields(lines)
    if footer := _CCLI.search(text):
        body = text[: max(text.rfind("\n\n", 0, footer.start()), 0)].strip()
        heading, _, rest = body.partition("\n\n")
        if rest and "\n" not in heading:
            return source.song(rest.strip(), heading, named_author, number=number)
    if not title and "title" not in fields:
        fields = _take_heading(lines, named_title, named_author) | fields
    title = fields.get("title") or title or named_title
    author = fields.get("author") or author or named_author
    return source.song("\n".join(lines).strip("\n"), title, author, parse_year(fields.get("year")), number)


def from_name(source: Source) -> tuple[str | None, str | None]:
    """The title and artist in a name such as `Title - Artist.txt` or `Title (Artist).txt`."""
    if source.name == "stdin":
        return None, None
    stem = source.base[: -len(source.suffix)] if source.suffix[1:].isalnum() else source.base
    parts = [part for part in _DASH.split(stem) if plain(part) not in _NOT_AN_ARTIST] or [stem]
    parts = parts[1:] if parts[1:] and parts[0].strip().isdigit() else parts  # a hymn or track number
    if len(parts) > 1:
        return " - ".join(parts[:-1]), parts[-1]
    found = _BRACKETED_ARTIST.fullmatch(parts[0])
    return (found[1], found[2]) if found and plain(found[2]) not in _NOT_AN_ARTIST else (parts[0], None)


def _take_fields(lines: list[str]) -> dict[str, str]:
    """Remove the opening lines such as `Artista: ...`, and give their values by role."""
    fields: dict[str, str] = {}
    for at, line in enumerate(lines[:_HEADING_LINES]):
        found = _FIELD.fullmatch(line.strip())
        if not found and line.strip() and not fields and at > 2:
            break
        # "Nome:" and "Canção:" may be sung, and "Música:" credits the composer.
        if found and plain(found[1]) not in {"nome", "musica", "cancao", "hino", "name", "song"}:
            role = role_of(found[1])
            if role in {"title", "author", "year"}:
                fields.setdefault(role, found[2])
                lines[at] = ""
    return fields


def _take_heading(lines: list[str], title: str | None, author: str | None) -> dict[str, str]:
    """Remove the opening lines that name the song, where that is sure: a line of verse must never go."""
    start = [line.strip() for line in lines[:_HEADING_LINES]]
    key = next((at for at, line in enumerate(start) if _KEY.match(line)), None)
    above_key = key is not None and sum(map(bool, start[:key])) <= 2
    end = key if above_key else next((at for at, line in enumerate(start) if not line), 0)
    heading = [line for line in start[:end] if line]
    if not 1 <= len(heading) <= 2 or len(heading[0]) > 120 or not "".join(lines[end:]).strip():
        return {}
    parts = heading if heading[1:] else _DASH.split(heading[0], 1)
    named = {plain(title or ""), plain(author or "")} - {""}
    if len(parts) == 2 and heading[1:] and not above_key and {plain(part) for part in parts} != named:
        return {}  # the first line of a couplet is often the title
    dashed_sheet = len(parts) == 2 and any(line[:1] == "[" for line in start[1:4])
    if not (above_key or dashed_sheet or named & {plain(part) for part in parts}):
        return {}
    del lines[:end]
    # Cifra Club's one-line heading is "Artist - Title", the reverse of Holyrics' file names.
    if (
        len(parts) == 2
        and not heading[1:]
        and (above_key or dashed_sheet or plain(parts[0]) != plain(title or ""))
    ):
        parts.reverse()
    return dict(zip(("title", "author"), parts, strict=False))
