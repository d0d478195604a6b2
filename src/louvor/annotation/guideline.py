"""The labelling guideline, and the words that it asks a reader to weigh."""

import re
from importlib.resources import files

from louvor.songs.text import fold

# Names of God, and the words of praise and devotion. They are folded, as `fold` leaves them.
_KEY_WORD = re.compile(
    r"deus|senhor|jesus|cristo|pai|espirito|jeova|altissimo|cordeiro|rei|reis|santo|digno|aleluias?|hosanas?"
    r"|glorias?|devocao|gratidao|grat[oa]s?|bendit[oa]s?"
    r"|(?:louv|ador(?!mec|n)|exalt|glorifi|engrandec|bendi[zg]|agradec)\w*"
)


def guideline(lang: str = "en") -> str:
    """The guideline as Markdown, in English ("en") or Portuguese ("pt")."""
    return files("louvor.annotation").joinpath(f"guideline.{lang}.md").read_text(encoding="utf-8")


def is_key_word(folded: str) -> bool:
    """Whether a word, in lower case and without accents, is one that the guideline asks about."""
    return bool(_KEY_WORD.fullmatch(folded))


def key_words(text: str) -> list[tuple[str, bool]]:
    """`text` in pieces, each with whether it is a key word. Whether it praises is the reader's call."""
    return [(piece, is_key_word(fold(piece))) for piece in re.split(r"(\w+)", text) if piece]
