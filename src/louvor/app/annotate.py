"""The page where people label songs.

The browser holds only a name and the view on show. Each request gets a whole new view, so an opinion that
is not in it has not left the server, and a restarted server carries on with the pages that are open.
"""

from collections.abc import Callable
from importlib.resources import files
from typing import Annotated, Any, Literal

import gradio as gr
from jinja2 import Environment
from markdown_it import MarkdownIt
from pydantic import BaseModel, Field

from louvor.annotation.database import Judgement
from louvor.annotation.guideline import guideline, key_words
from louvor.annotation.ordering import reference_label
from louvor.annotation.rounds import Round
from louvor.app.annotate_words import LANGUAGES, words
from louvor.app.serving import new_page
from louvor.inference.prediction import Prediction
from louvor.songs.cleaning import clean, stanzas
from louvor.songs.columns import value_of
from louvor.songs.labels import LABELS, PORTUGUESE, parse_theme
from louvor.songs.text import fold

LONGEST_NAME, LONGEST_COMMENT = 60, 2000


class Request(BaseModel):
    """What the browser asks. `song` is the key of the song that the person was looking at."""

    action: Literal["show", "answer", "undo"] = "show"
    stage: Literal["welcome", "practice", "label"] = "welcome"
    lang: Literal["pt", "en"] | None = None
    name: Annotated[str, Field(max_length=LONGEST_NAME)] = ""
    song: str = ""
    label: Literal[0, 1] | None = None
    comment: Annotated[str, Field(max_length=LONGEST_COMMENT)] = ""


def _asset(suffix: str) -> str:
    return files("louvor.app").joinpath(f"annotate.{suffix}").read_text(encoding="utf-8")


class Desk:
    """Turns each request into a view. `judge` gives the model's opinion of a text."""

    def __init__(
        self, labelling: Round, practice: Round, judge: Callable[[str], Prediction], invented: bool, lang: str
    ) -> None:
        self.rounds = {"label": labelling, "practice": practice}
        self.judge, self.lang = judge, lang
        self._spellings = {fold(name): name for name in labelling.database.annotators()}
        markdown = MarkdownIt("js-default")
        self._template = Environment(autoescape=True).from_string(
            _asset("jinja"),
            globals={
                "guidelines": {lang: markdown.render(guideline(lang)) for lang in LANGUAGES},
                "invented": invented,
                "LABELS": LABELS,
                "LONGEST_NAME": LONGEST_NAME,
                "LONGEST_COMMENT": LONGEST_COMMENT,
            },
        )

    def respond(self, request: Request) -> str:
        """Do what was asked, and give the HTML to show next."""
        lang = request.lang or self.lang
        name = " ".join("".join(filter(str.isprintable, request.name)).split())
        if request.stage == "welcome" or not name:
            view = {"stage": "welcome", "notice": request.stage != "welcome" and "name_needed"}
        else:
            name = self._spellings.setdefault(fold(name), name)
            view = {"stage": request.stage} | self._act(self.rounds[request.stage], name, request, lang)
        return self._template.render(view, lang=lang, name=name, say=words(lang))

    def _act(self, queue: Round, name: str, request: Request, lang: str) -> dict[str, Any]:
        view: dict[str, Any] = {}
        if request.action == "answer":
            if not queue.answer(name, request.song, request.label, request.comment.strip()):
                view["notice"] = "stale"
        elif request.action == "undo" and (undone := queue.undo(name, request.song)):
            view["comment"] = undone.comment
        turn = queue.turn(name)
        key = turn.key
        if not queue.practice:
            view["last"] = turn.last and self._opinions(queue, turn.last)
        elif turn.last and turn.last.song == request.song:  # the song stays on show beside its feedback
            key, view["feedback"] = turn.last.song, _feedback(queue, turn.last, lang)
        else:
            view["right"] = sum(_feedback(queue, answer, lang)["right"] for answer in queue.answers(name))
        lyrics = [key_words(stanza) for stanza in stanzas(clean(queue.songs[key].text))] if key else None
        return view | {"turn": turn, "key": key, "lyrics": lyrics}

    def _opinions(self, queue: Round, answer: Judgement) -> dict[str, Any]:
        """What may be shown of a song once it is labelled. One that was passed over may be labelled yet."""
        if answer.label is None:
            return {"answer": answer}
        song = queue.songs[answer.song]
        return {
            "answer": answer,
            "name": " · ".join(filter(None, (song.title, song.author))) or song.id,
            "model": self.judge(song.text),
            "earlier": reference_label(song),
            "others": queue.others(answer.annotator, answer.song),
        }


def _feedback(queue: Round, answer: Judgement, lang: str) -> dict[str, Any]:
    song = queue.songs[answer.song]
    reference, theme = reference_label(song), parse_theme(value_of(song, "theme"))
    return {
        "answer": answer,
        "reference": reference,
        "right": answer.label == reference,
        "theme": PORTUGUESE[theme] if theme and lang == "pt" else theme,
    }


def build(desk: Desk) -> gr.Blocks:
    """The page, ready for `serve`."""

    def respond(request: dict[str, Any]) -> str:
        return desk.respond(Request.model_validate(request))

    with new_page("louvor") as page:
        gr.HTML(
            html_template='<div class="desk"></div>',
            css_template=_asset("css"),
            js_on_load=_asset("js"),
            server_functions=[respond],
            apply_default_css=False,
        )
    return page
