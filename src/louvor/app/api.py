"""The named endpoints. Each call stands alone, and none can reach the songs of a page."""

from dataclasses import asdict
from typing import Any, Literal

import gradio as gr

from louvor.app.intake import take_in
from louvor.app.repertoire import Repertoire
from louvor.app.trend_tab import run_study
from louvor.errors import InputError
from louvor.inference.classifier import Classifier
from louvor.results.rows import FIELDS
from louvor.songs.labels import LABELS, parse_label

# Not the input's other columns: Gradio would take a cell that looks like a file for one, and serve that file.
_ROW = (*FIELDS, "label_source")


def add_endpoints(classifier: Classifier) -> None:
    """Add /classify, /repertoire and /trend to the page that is being built."""

    def classify(text: str) -> dict[str, Any]:
        """One song's label, probability of worship, theme and explanation."""
        return asdict(classifier(text or "", explain=True))

    def repertoire(files: list[str], corrections: Any, format: Literal["csv", "xlsx"]) -> tuple[dict, str]:
        """A row for each song in the files, and the table. `corrections` maps a song's id to its label."""
        songs = Repertoire()
        songs.add(files or [], classifier)
        try:
            _correct(songs, corrections or {})
        except InputError as error:
            raise _refusal(str(error)) from error
        summary = songs.summary()
        return {
            "summary": {name: getattr(summary, name) for name in ("judged", "skipped", "unsure", "share")},
            "songs": [{name: row[name] for name in _ROW} for row in (item.row() for item in songs.items)],
            "problems": songs.problems,
        }, str(songs.save(format or "csv", "en"))

    def trend(files: list[str]) -> dict[str, Any]:
        """The study of the dated songs in the files."""
        outcome = run_study(take_in(files or [], need_text=False), classifier)
        if outcome.trend is None:
            raise _refusal("; ".join([*outcome.problems, str(outcome.failure)]))
        return outcome.trend.to_json() | {"problems": outcome.problems}

    # Components, and not type hints, make Gradio check the arguments and name them for clients.
    with gr.Column(visible=False):
        files, result, call = (
            gr.File(file_count="multiple", label="files"),
            gr.JSON(label="result"),
            gr.Button(),
        )
        choices = [gr.JSON({}, label="corrections"), gr.Radio(["csv", "xlsx"], value="csv", label="format")]
        call.click(classify, gr.Textbox(label="text"), result, api_name="classify")
        call.click(repertoire, [files, *choices], [result, gr.File(label="table")], api_name="repertoire")
        call.click(trend, files, result, api_name="trend")


def _correct(songs: Repertoire, corrections: Any) -> None:
    if not isinstance(corrections, dict):
        raise InputError("corrections must map each song's id to its label")
    places: dict[str, list[int]] = {}
    for place, item in enumerate(songs.items):
        places.setdefault(item.song.id, []).append(place)
    for id, value in corrections.items():
        if len(found := places.get(id, [])) != 1:
            raise InputError(
                f"a correction needs one song with the id {id[:80]!r}, and there are {len(found)}"
            )
        label = parse_label(value)
        songs.items[found[0]].correction = None if label is None else LABELS[label]


def _refusal(message: str) -> gr.Error:
    return gr.Error(message, print_exception=False)
