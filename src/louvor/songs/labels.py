"""The two labels and the guideline's nine themes."""

from louvor.errors import InputError
from louvor.songs.text import plain

NOT_WORSHIP, WORSHIP = LABELS = ("not_worship", "worship")
WORSHIP_THEMES = ("praise", "thanks", "devotion", "prayer")
OTHER_THEMES = ("testimony", "encouragement", "teaching", "invitation", "other")
THEMES = WORSHIP_THEMES + OTHER_THEMES

PORTUGUESE = {
    "worship": "Adoração",
    "not_worship": "Não Adoração",
    "praise": "louvor",
    "thanks": "gratidão",
    "devotion": "devoção",
    "prayer": "oração",
    "testimony": "testemunho",
    "encouragement": "encorajamento",
    "teaching": "ensino",
    "invitation": "convite",
    "other": "outro",
}

_LABEL_SPELLINGS = {
    plain(spelling): index
    for index, others in enumerate([("false", "falso", "não", "no"), ("true", "verdadeiro", "sim", "yes")])
    for spelling in (LABELS[index], PORTUGUESE[LABELS[index]], f"{index}", f"{index}.0", *others)
}
_THEME_SPELLINGS = {plain(spelling): theme for theme in THEMES for spelling in (theme, PORTUGUESE[theme])}


def parse_label(value: object) -> int | None:
    """0 or 1 from a label as people write it, or None from an empty cell."""
    text = "" if value is None else str(value).strip()
    if not text:
        return None
    if text.startswith("-") or plain(text) not in _LABEL_SPELLINGS:
        raise InputError(f"unknown label {text[:40]!r}: use Adoração or Não Adoração, or 1 or 0")
    return _LABEL_SPELLINGS[plain(text)]


def parse_theme(value: object) -> str | None:
    """One of `THEMES` from its English or Portuguese name, or None from anything else."""
    return _THEME_SPELLINGS.get(plain(str(value)))


def themes_of(label: int) -> tuple[str, ...]:
    """The themes that agree with `label`."""
    return WORSHIP_THEMES if label else OTHER_THEMES
