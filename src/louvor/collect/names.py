"""Deciding when two titles name one song, and two names one artist.

A near spelling is no match: "Salmo 23" and "Salmo 24", or "Meu Rei" and "Teu Rei", differ by one letter.
"""

import re
from functools import lru_cache

from louvor.songs.text import plain, words

LONGEST_NAME = 300  # characters, of a title or an artist

_TAILS = [
    re.compile(r"[(\[][^()\[\]]*[)\]]$"),
    re.compile(r" [-–—/] (?:(?! [-–—] ).)*$"),
    re.compile(r" (?:ao vivo|(?:feat|ft)\. .*)$", re.I),
]
_VERSION = re.compile(
    r"(?:(?:versao|gravado|faixa|digital|\d{4}) )*"
    r"(?:(?:ao vivo|acustic[oa]|acoustic|unplugged|remaster\w*|remix|play ?back|instrumental|karaoke|bonus"
    r"|radio edit|(?:single|album|studio) version|estudio|feat|ft|featuring|participacao)(?: .*)?"
    r"|live(?: (?:at|in|from|on|em|no|na|session|version|acoustic|\d{4})\b.*)?"
    r"|part (?!(?:\d+|[ivx]+|one|two|three)\b).+)"  # "part. Fulana" is a guest, and "Part II" another song
)
_GENERIC = {"intro", "introducao", "abertura", "interludio", "vinheta", "medley", "pot pourri", "espontaneo"}
_GENERIC |= {"ministracao", "instrumental", "untitled", "unknown", "sem titulo", ""}
_ABBREVIATIONS = {"pe": "padre", "pr": "pastor", "pra": "pastora", "min": "ministerio"}


def base_title(title: str) -> str:
    """`title` without the marks of a version or a guest, such as "(Ao Vivo)" or "- 2011 Remaster"."""
    title = " ".join(title[:LONGEST_NAME].split())
    for pattern in _TAILS:
        tail = pattern.search(title)
        if tail and _VERSION.fullmatch(plain(tail[0])) and (rest := title[: tail.start()].rstrip(" -–—/")):
            return base_title(rest)
    return title


def title_key(title: str) -> str:
    """What every version of a song has in common, however its title was typed."""
    return plain(base_title(title).replace("&", " e "))


def is_generic(title: str) -> bool:
    """Whether an artist may have given this title to many different tracks."""
    return title_key(title) in _GENERIC


@lru_cache(maxsize=4096)
def artist_key(name: str) -> str:
    """What the spellings of an artist's name have in common."""
    first, *rest = words(name.replace("&", " e ")) or [""]
    return " ".join([_ABBREVIATIONS.get(first, first), *rest])


def spellings(name: str) -> list[str]:
    """`name`, and the other forms with its key that a search by words would miss."""
    first, _, rest = name.partition(" ")
    names = [name]
    for short, full in _ABBREVIATIONS.items():
        if rest and plain(first) in {short, full}:
            names.append(f"{full if plain(first) == short else short} {rest}")
    forms = (form for one in names for form in (one, one.replace(" & ", " e "), one.replace(" e ", " & ")))
    return list(dict.fromkeys(forms))
