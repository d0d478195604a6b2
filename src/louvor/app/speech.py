"""Changing the page's language without losing what is on it."""

from collections.abc import Callable
from typing import Any

import gradio as gr

from louvor.app.words import say

FIRST = "pt"
# Used for every event of the page itself; the API has endpoints of its own.
PRIVATE: dict[str, Any] = {"api_visibility": "private"}


class Speech:
    """The language switch, and the components whose wording follows it."""

    def __init__(self) -> None:
        self.choice = gr.Radio(
            [("PT", "pt"), ("EN", "en")],
            value=FIRST,
            label="Idioma / Language",
            show_label=False,
            container=False,
            elem_id="language",
            render=False,
        )
        self._worded: dict[Any, Callable[[str], dict[str, str]]] = {}

    def make[C](self, component: Callable[..., C], words: dict[str, str], **settings: Any) -> C:
        """A component whose properties, such as `label`, are the sentences that `words` names."""
        return self.follow(
            component, lambda lang: {name: say(words[name], lang) for name in words}, **settings
        )

    def follow[C](
        self, component: Callable[..., C], wording: Callable[[str], dict[str, str]], **settings: Any
    ) -> C:
        """A component whose properties are `wording(lang)`."""
        made = component(**wording(FIRST), **settings)
        self._worded[made] = wording
        return made

    def connect(self, page: gr.Blocks) -> None:
        """Start in the browser's language, and follow the switch."""
        page.load(
            None, None, self.choice, js="() => (/^pt/i.test(navigator.language) ? 'pt' : 'en')", **PRIVATE
        )
        tell_browser = "(lang) => { document.documentElement.lang = lang; }"
        gr.on([page.load, self.choice.change], None, self.choice, js=tell_browser, **PRIVATE)
        self.choice.change(self._reword, self.choice, list(self._worded), show_progress="hidden", **PRIVATE)

    def _reword(self, lang: str) -> list[dict[str, Any]]:
        return [gr.update(**wording(lang)) for wording in self._worded.values()]
