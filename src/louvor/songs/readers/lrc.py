"""LRC: lyrics with the time at which each line is sung."""

import re
from collections.abc import Iterator

from louvor.songs.readers.order import joined
from louvor.songs.readers.plain import from_name
from louvor.songs.readers.source import Source
from louvor.songs.song import Song
from louvor.songs.years import parse_year

_STAMP = re.compile(r"\[(\d{1,3}):(\d\d?)(?:[.:,](\d{1,3}))?\]")
_WORD_STAMP = re.compile(r"<\d{1,3}:\d\d(?:[.:,]\d{1,3})?>")
_TAG = re.compile(r"\[([a-z#]{1,12}):(.*)\]", re.I)


def read(source: Source) -> Iterator[Song]:
    """The song, with a line that has several times put at each of them."""
    tags: dict[str, str] = {}
    timed: list[tuple[float, str]] = []
    times = [0.0]
    for line in map(str.strip, source.text().strip().split("\n")):
        if tag := _TAG.fullmatch(line):
            tags[tag[1].lower()] = tag[2].strip()
            continue
        sung = _WORD_STAMP.sub("", _STAMP.sub("", line)).strip()
        stamps = [int(m) * 60 + float(f"{s}.{fraction}0") for m, s, fraction in _STAMP.findall(line)]
        opening = len(_STAMP.findall(line[: len(line) - len(line.lstrip("[]0123456789:., "))]))
        times = stamps[:opening] or times[:1]  # a line with no time follows the one before it
        timed += [(time, sung) for time in times]
    timed.sort(key=lambda line: line[0])
    title, author = from_name(source)
    yield source.song(
        joined((sung for _, sung in timed), "\n"),
        tags.get("ti") or title,
        tags.get("ar") or tags.get("au") or author,
        parse_year(tags.get("year")),
    )
