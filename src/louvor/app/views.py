"""The page's HTML. Every template escapes what it is given, so a visitor's markup stays text."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from louvor.app.causes import cause_text
from louvor.app.serving import UPLOAD_MEGABYTES
from louvor.app.words import say
from louvor.inference.prediction import Stanza
from louvor.results import wording
from louvor.songs.labels import LABELS, themes_of

ASSETS = Path(__file__).parent / "assets"


def panel(clickable: bool = False, **settings: Any) -> gr.HTML:
    """A place on the page for what `render` gives. A clickable one sends `select` events."""
    script = (ASSETS / "clicks.js").read_text(encoding="utf-8") if clickable else None
    return gr.HTML(elem_classes="view", apply_default_css=False, js_on_load=script, **settings)


def render(template: str, lang: str, **values: Any) -> str:
    """One of the templates in `assets`, in `lang`."""
    return _TEMPLATES.get_template(f"{template}.html").render(
        lang=lang,
        say=partial(say, lang=lang),
        label_name=partial(_label, lang=lang),
        theme_name=partial(wording.theme_name, lang=lang),
        note_text=partial(wording.note_text, lang=lang),
        cause_text=partial(cause_text, lang=lang),
        number=partial(wording.number, lang=lang),
        **values,
    )


def _label(label: str, lang: str) -> str:
    name = wording.label_name(label, lang)
    return name[0].upper() + name[1:]


def chance(probability: float) -> str:
    """A probability in percent, which never claims to be certain."""
    return "> 99%" if probability > 0.99 else "< 1%" if probability < 0.01 else f"{probability:.0%}"


def pieces(stanza: Stanza) -> Iterator[tuple[str, float]]:
    """The stanza's text, cut into marked words with their weights and the rest with none."""
    end = 0
    for mark in stanza.marks:
        yield stanza.text[end : mark.start], 0
        yield stanza.text[mark.start : mark.end], mark.weight
        end = mark.end
    yield stanza.text[end:], 0


_TEMPLATES = Environment(
    loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_TEMPLATES.filters |= {"chance": chance, "pieces": pieces}
_TEMPLATES.globals["sides"] = {LABELS[index]: themes_of(index) for index in (1, 0)}
_TEMPLATES.globals["megabytes"] = UPLOAD_MEGABYTES
