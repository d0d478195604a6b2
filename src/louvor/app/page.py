"""The page that `louvor app` and the Space serve."""

from functools import partial

import gradio as gr

from louvor.app.api import add_endpoints
from louvor.app.repertoire_tab import add_repertoire_tab
from louvor.app.serving import new_page
from louvor.app.song_tab import add_song_tab
from louvor.app.speech import Speech
from louvor.app.trend_tab import add_trend_tab
from louvor.app.views import ASSETS, panel, render
from louvor.inference.classifier import Classifier

STYLE = ASSETS / "page.css"
_CALLS_AT_ONCE = 4  # of each kind, so that one large upload doesn't hold up everyone else's


def build_page(classifier: Classifier) -> gr.Blocks:
    """The three tabs and the API. Serve it with `serve(page, css_paths=STYLE)`."""
    with new_page("louvor") as page:
        speech = Speech()
        with gr.Row(elem_id="top"):
            speech.follow(panel, partial(_fixed, "top"), min_width=0)
            speech.choice.render()
        with gr.Tabs():
            with speech.make(gr.Tab, {"label": "song_tab"}):
                add_song_tab(classifier, speech)
            with speech.make(gr.Tab, {"label": "repertoire_tab"}):
                listing = add_repertoire_tab(classifier, speech)
            with speech.make(gr.Tab, {"label": "trend_tab"}):
                add_trend_tab(classifier, speech, listing)
        speech.follow(panel, partial(_fixed, "foot"), elem_id="foot")
        speech.connect(page)
        add_endpoints(classifier)
    return page.queue(default_concurrency_limit=_CALLS_AT_ONCE, max_size=500)


def _fixed(template: str, lang: str) -> dict[str, str]:
    return {"value": render(template, lang)}
