"""A button that makes a file only when it is asked for, and saves it with the same click."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import gradio as gr

from louvor.app.speech import PRIVATE
from louvor.app.words import say

_SAVE = """(file) => {
    const link = Object.assign(document.createElement("a"), { href: file.url, download: file.orig_name });
    link.click();
}"""


def download_on_click(button: gr.Button, write: Callable[..., Path], inputs: list[Any]) -> None:
    """Have `button` save what `write(*inputs)` writes. Gradio's own button needs its file beforehand."""
    file = gr.File(visible=False)
    made = button.click(lambda *values: str(write(*values)), inputs, file, **PRIVATE)
    made.success(None, file, js=_SAVE, **PRIVATE)


def expired(lang: str) -> gr.Error:
    """The error for a page that shows songs which the server has since forgotten."""
    return gr.Error(say("expired", lang), title="louvor", print_exception=False)
