"""The first tab: paste one song, and see its verdict and the reasons."""

from functools import partial

import gradio as gr

from louvor.app.speech import FIRST, PRIVATE, Speech
from louvor.app.views import panel, render
from louvor.app.words import say
from louvor.corpus.own_songs import SAMPLE
from louvor.inference.classifier import Classifier
from louvor.songs.readers import read_songs

EXAMPLES = ("s02", "s32", "s16", "s01")  # of the invented sample: praise, a close call, comfort and a parable
# On a phone the verdict lies below the fold.
_SHOW_VERDICT = (
    "() => { if (innerWidth < 760) document.getElementById('verdict').scrollIntoView({behavior: 'smooth'}); }"
)


def add_song_tab(classifier: Classifier, speech: Speech) -> None:
    """Lay out the tab, and wire it."""

    def show(text: str | None, lang: str) -> str:
        if not text or text.isspace():
            return render("waiting", lang, tab="song")
        return render("song", lang, prediction=classifier(text, explain=True))

    def show_example(text: str, lang: str) -> tuple[str, str]:
        return text, show(text, lang)

    sample = {song.id: song for song in read_songs(SAMPLE)}
    with gr.Row():
        with gr.Column():
            words = {"label": "lyrics", "placeholder": "paste"}
            lyrics = speech.make(gr.Textbox, words, lines=8, max_lines=16)
            analyse = speech.make(gr.Button, {"value": "analyse"}, variant="primary")
            speech.follow(panel, lambda lang: {"value": say("examples", lang)})
            with gr.Row(elem_classes="choices"):
                examples = {gr.Button(sample[id].title, size="md"): sample[id].text for id in EXAMPLES}
        with gr.Column():
            verdict = panel(value=show("", FIRST), elem_id="verdict")

    events = [analyse.click(show, [lyrics, speech.choice], verdict, **PRIVATE)]
    for button, text in examples.items():
        events.append(button.click(partial(show_example, text), speech.choice, [lyrics, verdict], **PRIVATE))
    for event in events:
        event.success(None, js=_SHOW_VERDICT, **PRIVATE)
    speech.choice.change(show, [lyrics, speech.choice], verdict, show_progress="hidden", **PRIVATE)
