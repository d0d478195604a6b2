"""The third tab: upload dated songs, and read the study of their decades."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gradio as gr

from louvor.app.downloads import download_on_click, expired
from louvor.app.intake import Intake, take_in
from louvor.app.listing import Listing
from louvor.app.speech import FIRST, PRIVATE, Speech
from louvor.app.uploads import download_path
from louvor.app.views import panel, render
from louvor.corpus.own_songs import SAMPLE
from louvor.errors import InputError
from louvor.inference.classifier import Classifier
from louvor.results.wording import pick

if TYPE_CHECKING:
    from louvor.studies.trend import Trend

_DRAWING = threading.Lock()  # Matplotlib is not thread-safe


@dataclass(frozen=True)
class Outcome:
    """A study or the reason why there is none, and the files that it had to leave out."""

    problems: list[str]
    trend: Trend | None = None
    failure: str | None = None

    def report(self, lang: str) -> str | None:
        """The study as a page of its own."""
        if self.trend is None:
            return None
        from louvor.studies.trend import report

        with _DRAWING:
            return report.render(self.trend, lang)


def run_study(intake: Intake, classifier: Classifier) -> Outcome:
    """Study the songs. SciPy and Matplotlib load only now, so that the page starts sooner."""
    from louvor.studies.trend import study

    try:
        return Outcome(intake.problems, study(intake.songs, lambda: classifier))
    except InputError as error:
        return Outcome(intake.problems, failure=str(error))


def add_trend_tab(classifier: Classifier, speech: Speech, listing: gr.State) -> None:
    """Lay out the tab, and wire it. `listing` holds the visitor's repertoire."""
    state = gr.State(Outcome([]))
    with gr.Row(elem_classes="choices"):
        upload = speech.make(
            gr.UploadButton, {"label": "dated_files"}, file_count="multiple", variant="primary"
        )
        own = speech.make(gr.Button, {"value": "use_repertoire"})
        sample = speech.make(gr.Button, {"value": "try_sample"})
    view = panel(value=render("waiting", FIRST, tab="trend"), elem_id="study")
    save = speech.make(gr.Button, {"value": "report"}, visible=False)
    download_on_click(save, _save, [state, speech.choice])

    def show(outcome: Outcome, lang: str) -> list[Any]:
        html = render(
            "study", lang, problems=outcome.problems, failure=outcome.failure, report=outcome.report(lang)
        )
        return [outcome, html, gr.update(visible=outcome.trend is not None)]

    def of_files(lang: str, paths: list[Any] | None) -> list[Any]:
        return show(run_study(take_in(paths or [], need_text=False), classifier), lang)

    def of_repertoire(lang: str, held: Listing) -> list[Any]:
        return show(run_study(Intake(held.repertoire.songs()), classifier), lang)

    shown = {"outputs": [state, view, save], "show_progress_on": view, **PRIVATE}
    upload.upload(of_files, [speech.choice, upload], **shown)
    own.click(of_repertoire, [speech.choice, listing], **shown)
    sample.click(lambda lang: of_files(lang, [SAMPLE]), speech.choice, **shown)
    speech.choice.change(show, [state, speech.choice], **shown)


def _save(outcome: Outcome, lang: str) -> Path:
    if not (report := outcome.report(lang)):
        raise expired(lang)
    path = download_path(pick(lang, "trend.html", "tendencia.html"))
    path.write_text(report, encoding="utf-8")
    return path
