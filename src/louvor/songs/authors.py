"""Telling authors apart, however their names are typed."""

from collections.abc import Iterable

from louvor.songs.text import plain

NOBODY = frozenset(
    plain(name)
    for name in (
        *("", "desconhecido", "desconhecida", "autor desconhecido", "autoria desconhecida", "sem autor"),
        *("anônimo", "anônima", "anon", "vários", "vários artistas", "tradicional", "domínio público"),
        *("unknown", "anonymous", "various artists", "traditional", "n/a", "na", "nan", "null", "none"),
    )
)


def author_keys(authors: Iterable[str | None]) -> list[str]:
    """The authors' names in a form that ignores case and accents; empty where unknown."""
    return ["" if key in NOBODY else key for key in (plain(author or "") for author in authors)]
