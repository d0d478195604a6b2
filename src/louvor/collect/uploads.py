"""Getting the words out of an upload. Anyone can upload, and some paste a whole page or a track list."""

import html
import re

from louvor.collect.names import base_title
from louvor.songs.screening import LONGEST_SONG, screen
from louvor.songs.text import plain

_BREAK = re.compile(r"<br ?/?>\n?", re.I)
_MARKUP = re.compile(r"<(?:!doctype|/?(?:html|head|body|div|script|span|p|a|h\d))[ >]", re.I)
_TRACK = re.compile(r"\d{1,2}(?: ?[-–.):]| ) ?\D|.*\D\d{1,2}:\d\d\)?$")
_STAMP = re.compile(r"\[\d+:\d\d[.:\d]*\]")
_NOTICE = re.compile(
    r"letra (?:ainda )?(?:nao (?:esta )?(?:disponivel|encontrada)|indisponivel)|nao temos a letra"
    r"|(?:musica|faixa) instrumental|lyrics (?:are )?(?:not (?:available|found)|unavailable)|no lyrics"
)
_FURNITURE = re.compile(
    r"\d+ contributors?.*|\d*embed|you might also like|letra enviada por .*"
    r"|(?:lyrics )?(?:powered|provided) by .*"
    r"|viu algum erro.*|(?:.* )?(?:https?|www) .*|.* (?:com|mus) br|this lyrics is not for commercial use"
)
_LAST_EMBED = re.compile(r"(?<!\d)\d*Embed$")
_SHORTEST_LIST = 3
_LONGEST_NOTICE = 200  # characters


def words_of(upload: str, title: str, artist: str) -> tuple[str, str | None]:
    """The cleaned lyrics, or "" if `upload` holds none; and why they can't be judged, if so."""
    upload = _STAMP.sub("", _BREAK.sub("\n", html.unescape(upload[: LONGEST_SONG + 1])))
    lines = [line.strip() for line in _LAST_EMBED.sub("", upload.strip()).splitlines()]
    filled = [line for line in lines if line]
    # A hymn numbers its stanzas, and a track list nearly every line.
    if sum(bool(_TRACK.match(line)) for line in filled) >= max(_SHORTEST_LIST, 0.7 * len(filled)):
        return "", "a track list"
    if _MARKUP.search(upload) or (len(upload) < _LONGEST_NOTICE and _NOTICE.search(plain(upload))):
        return "", "a web page or a notice"
    if lines and plain(lines[0]) in _headings(plain(base_title(title)), plain(artist)):
        del lines[0]
    return screen("\n".join(line for line in lines if not _FURNITURE.fullmatch(plain(line))))


def _headings(title: str, artist: str) -> set[str]:
    """What a site puts above a lyric. The bare title is not among them: many songs open with it."""
    both = {f"{title} {artist}", f"{artist} {title}"}
    forms = ("{} lyrics", "{} letra", "letra de {}", "letra da musica {}")
    return both | {form.format(name) for form in forms for name in (title, *both)}
