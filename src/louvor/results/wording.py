"""What results are called in Portuguese and in English."""

import locale
import os
import re

from louvor.songs import screening
from louvor.songs.labels import PORTUGUESE

LANGS = ("en", "pt")

COLUMNS = {
    "id": "id",
    "title": "título",
    "author": "autor",
    "year": "ano",
    "label": "classificação",
    "p_worship": "prob. adoração",
    "theme": "tema",
    "unsure": "incerta",
    "note": "aviso",
    "explanation": "explicação",
}
_NOTES = {
    screening.EMPTY: "sem letra",
    screening.CHORDS_ONLY: "só cifras",
    screening.NO_WORDS: "nenhuma palavra cantada",
    screening.TOO_LONG: f"passa do limite de {screening.LONGEST_SONG:_} caracteres".replace("_", "."),
    screening.NOT_PORTUGUESE: "não está em português",
    "English": "inglês",
    "Spanish": "espanhol",
    "Italian": "italiano",
    "French": "francês",
    "German": "alemão",
    "Latin": "latim",
}
_NOTE_PARTS = re.compile("|".join(map(re.escape, _NOTES)))


def default_lang() -> str:
    """The language of the locale: Portuguese if it is, otherwise English."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"))
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""  # Windows sets no variable
    return "pt" if name.lower().startswith(("pt", "portuguese")) else "en"


def column_name(column: str, lang: str) -> str:
    """The heading of one of the result's columns. Any other column keeps its name."""
    return COLUMNS.get(column, column) if lang == "pt" else column


def label_name(label: str, lang: str) -> str:
    """A label as people read it."""
    return PORTUGUESE.get(label, label) if lang == "pt" else label.replace("_", " ")


def theme_name(theme: str, lang: str) -> str:
    """A theme as people read it."""
    return PORTUGUESE.get(theme, theme) if lang == "pt" else theme


def note_text(note: str, lang: str) -> str:
    """The reason why a song was not judged."""
    return _NOTE_PARTS.sub(lambda found: _NOTES[found[0]], note) if lang == "pt" else note


def value_name(column: str, value: object, lang: str) -> object:
    """A cell's value in `lang`: labels, themes and notes are translated, and the rest is left alone."""
    translate = {"label": label_name, "theme": theme_name, "note": note_text}.get(column)
    return translate(value, lang) if translate and lang == "pt" and isinstance(value, str) else value


def number(value: float, lang: str, spec: str = ",") -> str:
    """`value` formatted by `spec`, with the language's decimal and thousands marks."""
    text = format(value, spec)
    return text.translate(str.maketrans(",.", ".,")) if lang == "pt" else text


def pick(lang: str, english: str, portuguese: str) -> str:
    """The one of two wordings that is in `lang`."""
    return portuguese if lang == "pt" else english
