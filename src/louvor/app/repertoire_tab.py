"""The second tab: upload many songs, see what they sing about, correct the verdicts, and download them."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr

from louvor.app.downloads import download_on_click, expired
from louvor.app.listing import COLUMNS, Listing
from louvor.app.speech import FIRST, PRIVATE, Speech
from louvor.app.views import panel, render
from louvor.app.words import WORDS
from louvor.corpus.own_songs import SAMPLE
from louvor.inference.classifier import Classifier

_QUESTION = dict(zip(("pt", "en"), WORDS["confirm_clear"], strict=True))


def add_repertoire_tab(classifier: Classifier, speech: Speech) -> gr.State:
    """Lay out the tab, and wire it. Return the state that holds each visitor's own `Listing`."""
    state = gr.State(Listing())
    with gr.Row(elem_classes="choices"):
        upload = speech.make(
            gr.UploadButton, {"label": "add_files"}, file_count="multiple", variant="primary"
        )
        sample = speech.make(gr.Button, {"value": "try_sample"})
    summary = panel(value=_summary(Listing(), FIRST), elem_id="summary")
    with gr.Column(visible=False) as filled:
        search = speech.make(gr.Textbox, {"label": "search", "placeholder": "search"}, container=False)
        table = panel(clickable=True, elem_id="table")
        with gr.Row(elem_classes="choices"):
            for format in ("xlsx", "csv"):
                button = speech.make(gr.Button, {"value": format})
                download_on_click(button, partial(_save, format), [state, speech.choice])
            clear = speech.make(gr.Button, {"value": "clear"})

    def show(listing: Listing, lang: str) -> list[Any]:
        items, prediction = listing.repertoire.items, None
        if listing.opened is not None:
            _, prediction = next(classifier.stream([items[listing.opened].song], explain=True))
        rows = render("table", lang, listing=listing, columns=COLUMNS, prediction=prediction)
        # The examples are offered only to an empty list, so that they can't mix with a church's songs.
        return [
            listing,
            _summary(listing, lang),
            rows,
            gr.update(visible=bool(items)),
            gr.update(visible=not items),
        ]

    def add(listing: Listing, lang: str, paths: list[Any] | None) -> list[Any]:
        listing = Listing() if listing.is_sample else listing
        listing.repertoire.add(paths or [], classifier)
        listing.arrange(lang)
        return show(listing, lang)

    def add_sample(_: Listing, lang: str) -> list[Any]:
        listing = Listing()
        shown = add(listing, lang, [SAMPLE])
        listing.is_sample = True
        return shown

    def find(listing: Listing, lang: str, words: str | None) -> list[Any]:
        listing.search = words or ""
        listing.arrange(lang)
        return show(listing, lang)

    def click(listing: Listing, lang: str, event: gr.SelectData) -> list[Any]:
        _require_songs(listing, lang).click(str(event.index), str(event.value), lang)
        return show(listing, lang)

    given, shown = [state, speech.choice], [state, summary, table, filled, sample]
    slow = {"outputs": shown, "show_progress_on": summary, **PRIVATE}
    quick = {"outputs": shown, "show_progress": "hidden", "trigger_mode": "always_last", **PRIVATE}
    events = [upload.upload(add, [*given, upload], **slow), sample.click(add_sample, given, **slow)]
    search.change(find, [*given, search], **quick)
    table.select(click, given, **quick)
    speech.choice.change(show, given, **quick)

    def empty(listing: Listing, lang: str, sure: bool) -> list[Any]:
        return show(Listing() if sure else listing, lang)

    sure = gr.Checkbox(visible=False)
    ask = f"(listing, lang) => [listing, lang, confirm({json.dumps(_QUESTION)}[lang])]"
    events.append(clear.click(empty, [*given, sure], js=ask, **quick))
    for event in events:  # each may start a new list, which has no search
        event.success(lambda listing: listing.search, state, search, show_progress="hidden", **PRIVATE)
    return state


def _summary(listing: Listing, lang: str) -> str:
    songs = listing.repertoire
    reviewed = sum(bool(item.correction) for item in songs.items)
    counts = {"summary": songs.summary(), "reviewed": reviewed, "repeated": songs.repeated}
    return render("summary", lang, problems=songs.problems, is_sample=listing.is_sample, **counts)


def _save(format: str, listing: Listing, lang: str) -> Path:
    return _require_songs(listing, lang).repertoire.save(format, lang)


def _require_songs(listing: Listing, lang: str) -> Listing:
    if not listing.repertoire.items:
        raise expired(lang)
    return listing
