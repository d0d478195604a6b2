"""ChordPro."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from louvor.songs.readers.order import joined
from louvor.songs.readers.plain import from_name
from louvor.songs.readers.source import Source
from louvor.songs.screening import LONGEST_SONG
from louvor.songs.song import Song
from louvor.songs.years import parse_year

_DIRECTIVE = re.compile(r"\{\s*+([a-z_]++)(?:-[\w!]++)?(?:[:\s]\s*+(.*))?\}", re.I)
_CHORD = re.compile(r"\[[^\[\]]{0,60}\]")
_MARKUP = re.compile(r"</?(?:span|b|i|u|s|tt|big|small|sub|sup|sym|img|strut)\b[^<>]{0,200}>")
_CONTINUED = re.compile(r"\\\n[ \t]*")
_SHORT = {
    "t": "title",
    "st": "subtitle",
    "ns": "new_song",
    **{
        f"{side[0]}o{block[0]}": f"{side}_of_{block}"
        for side in ("start", "end")
        for block in ("chorus", "verse", "bridge", "tab", "grid")
    },
}
_WORDLESS = {"tab", "grid", "abc", "ly", "svg"}
_AUTHORS = ("artist", "author", "lyricist", "composer", "subtitle")


@dataclass
class _Sheet:
    """One song, as far as it has been read."""

    fields: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    chords: list[str] = field(default_factory=list)
    choruses: dict[str, str] = field(default_factory=dict)  # by label; "" is the latest
    block: tuple[str, str, int] = ("", "", 0)  # its kind, its label and its first line
    repeated: int = 0  # characters; past the longest song, more repeats would change nothing

    def add_line(self, line: str) -> None:
        if self.block[0] in _WORDLESS or line.startswith("#"):
            return
        sung = _MARKUP.sub("", _CHORD.sub("", line)).strip()
        if sung or not line:
            self.lines.append(sung)
        else:
            self.chords.append(re.sub(r"[\[\]]", " ", line))

    def add_directive(self, name: str, value: str) -> None:
        label = value.removeprefix("label=").strip("\"'")
        if name.startswith("start_of_"):
            self.lines.append("")
            self.block = name.removeprefix("start_of_"), label, len(self.lines)
        elif name.startswith("end_of_"):
            kind, label, start = self.block
            if kind == "chorus":
                self.choruses[label] = self.choruses[""] = joined(self.lines[start:], "\n")
            self.lines.append("")
            self.block = "", "", 0
        elif name == "chorus" and self.repeated <= LONGEST_SONG:
            self.lines += ["", self.choruses.get(label) or self.choruses.get("", ""), ""]
            self.repeated += len(self.lines[-2])
        elif name == "meta":
            name, _, value = value.partition(" ")
            self.fields.setdefault(name.lower(), value)
        else:
            self.fields.setdefault(name, _MARKUP.sub("", value))


def read(source: Source) -> Iterator[Song]:
    """The songs in the file, with each `{chorus}` written out."""
    sheets = [_Sheet()]
    for line in map(str.strip, _CONTINUED.sub("", source.text()).split("\n")):
        found = _DIRECTIVE.fullmatch(line)
        name = _SHORT.get(found[1].lower(), found[1].lower()) if found else ""
        if name == "new_song":
            sheets.append(_Sheet())
        elif found:
            sheets[-1].add_directive(name, (found[2] or "").strip())
        else:
            sheets[-1].add_line(line)
    sheets = [sheet for sheet in sheets if "title" in sheet.fields or any(sheet.lines)] or sheets[:1]
    title, author = (None, None) if sheets[1:] else from_name(source)
    for number, sheet in enumerate(sheets, 1):
        yield source.song(
            joined(sheet.lines, "\n") or "\n".join(sheet.chords),
            sheet.fields.get("title") or title,
            next(filter(None, map(sheet.fields.get, _AUTHORS)), author),
            parse_year(sheet.fields.get("year")),
            number if sheets[1:] else None,
        )
