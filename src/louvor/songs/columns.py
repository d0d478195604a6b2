"""Finding a table's columns by their Portuguese or English names, however they are typed."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Any

from louvor.errors import InputError
from louvor.songs.song import Song
from louvor.songs.text import plain

# The likeliest name comes first. The first two are those that louvor writes, so a result
# reads back with the same roles whatever other columns it kept.
_NAMES = {
    "id": "id, song id, id da musica, identificador, codigo",
    "title": """title, titulo, titulo da musica, nome da musica, song title, song name, track name, musica,
        cancao, hino, song, nome, name, titulos, musicas""",
    "author": """author, autor, artista, artist, artist name, nome do artista, autores, autora,
        autor a, authors, artistas, cantor, cantora, cantor a, interprete, banda, singer, compositor,
        compositores, composer""",
    "year": """year, ano, ano de lancamento, ano lancamento, release year, data de lancamento,
        data lancamento, release date, lancamento, released, data, date""",
    "text": """text, letra, letras, lyrics, lyric, texto, letra da musica, letra musica, letra completa,
        song lyrics, song text, letra do hino, letra da cancao""",
    "label": "label, classificacao, rotulo, classe, class, classification, etiqueta",
    "theme": "theme, tema",
    "share": "share, proporcao, worship share",
    "source": "source, fonte, origem",
    "annotator": "annotator, anotador, anotadora, anotador a, avaliador, avaliadora, rater, coder, juiz",
    "label_source": "label source, fonte da classificacao, fonte do rotulo",
    "year_source": "year source, fonte do ano",
    "p_worship": "p worship, prob adoracao",
    "unsure": "unsure, incerta",
    "note": "note, aviso",
}
ROLES = tuple(_NAMES)
_RANKS = {
    name.strip(): (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split(","))
}
_RANKS |= {name.replace(" ", ""): found for name, found in _RANKS.items()}  # "songTitle"
# Where a cell holds chords or lyrics, the cifra is still the song; it never rivals a plain "letra".
_LAST_RESORT_TEXT = {"cifra", "conteudo", "content"}


def role_of(name: object) -> str | None:
    """The role that a column of this name plays, if any."""
    key = plain(str(name)[:60])
    return _RANKS[key][0] if key in _RANKS else "text" if key in _LAST_RESORT_TEXT else None


@lru_cache(maxsize=1024)
def columns_for(names: tuple[str, ...], role: str) -> tuple[str, ...]:
    """The columns among `names` that could play `role`, the likeliest first."""
    found = [name for name in names if role_of(name) == role]
    ranked = [name for name in found if plain(name) in _RANKS]
    return tuple(sorted(ranked, key=lambda name: _RANKS[plain(name)]) or found)


def find_column(names: Iterable[str], role: str) -> str | None:
    """The column that plays `role`. Two columns of lyrics are an error: neither is the likelier."""
    found = columns_for(tuple(names), role)
    if role == "text" and len(found) > 1:
        raise ambiguous(found, role)
    return found[0] if found else None


def ambiguous(names: Iterable[str], role: str) -> InputError:
    """The error for columns that have the same claim to a role."""
    listed = " and ".join(map(repr, names))
    return InputError(f"the columns {listed} could each be the {role}; choose with --{role}-column")


def value_of(song: Song, role: str) -> Any:
    """What the song's row holds for `role` among its other columns, or None."""
    found = columns_for(tuple(song.extra), role)
    value = song.extra[found[0]] if found else None
    return (value.strip() or None) if isinstance(value, str) else value


def set_aside(name: str, taken: Container[str]) -> str:
    """The name under which an input column is kept when another column takes its place."""
    name = f"input_{name}"
    return set_aside(name, taken) if name in taken else name
