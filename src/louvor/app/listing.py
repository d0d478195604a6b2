"""Which part of a repertoire is on the screen: the search, the order, the page and the open song."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from louvor.app.repertoire import Item, Repertoire
from louvor.results.wording import label_name, theme_name
from louvor.songs.labels import LABELS
from louvor.songs.text import fold

PAGE_SIZE = 25
# Words sort as they are shown, so the order depends on the language.
COLUMNS: dict[str, Callable[[Item, str], Any]] = {
    "title": lambda item, lang: fold(item.title),
    "author": lambda item, lang: fold(item.song.author or "") or None,
    "year": lambda item, lang: item.song.year,
    "label": lambda item, lang: fold(label_name(item.verdict.label or "", lang)) or None,
    "theme": lambda item, lang: fold(theme_name(item.verdict.theme or "", lang)) or None,
    "p_worship": lambda item, lang: item.prediction.p_worship,
}


@dataclass
class Listing:
    """A visitor's repertoire, and how they are looking at it. Songs are known by their place in it."""

    repertoire: Repertoire = field(default_factory=Repertoire)
    search: str = ""
    column: str | None = None
    descending: bool = False
    page: int = 0
    opened: int | None = None
    order: list[int] = field(default_factory=list)
    is_sample: bool = False  # the invented songs, which the first upload replaces

    @property
    def pages(self) -> int:
        """How many pages the matching songs fill."""
        return max(1, math.ceil(len(self.order) / PAGE_SIZE))

    def shown(self) -> list[tuple[int, Item]]:
        """The songs on this page, with their places."""
        start = self.page * PAGE_SIZE
        return [(place, self.repertoire.items[place]) for place in self.order[start : start + PAGE_SIZE]]

    def arrange(self, lang: str) -> None:
        """Search and sort afresh, with empty cells last. A correction doesn't, or its song would jump away."""
        items, words = self.repertoire.items, fold(self.search[:200]).split()
        names = (fold(f"{item.title} {item.song.author or ''}") for item in items)
        order = [place for place, name in enumerate(names) if all(word in name for word in words)]
        if self.column:
            keys = {place: COLUMNS[self.column](items[place], lang) for place in order}
            filled = (place for place in order if keys[place] is not None)
            empty = [place for place in order if keys[place] is None]
            order = sorted(filled, key=keys.__getitem__, reverse=self.descending) + empty
        self.order, self.page, self.opened = order, 0, None

    def click(self, action: str, value: str, lang: str) -> None:
        """Do what a button of the table asks. One that makes no sense now does nothing."""
        place = int(value) if value.isdecimal() and len(value) < 9 else -1
        if action == "sort" and value in COLUMNS:
            self.column, self.descending = value, value == self.column and not self.descending
            self.arrange(lang)
        elif action == "page" and 0 <= place < self.pages:
            self.page, self.opened = place, None
        elif 0 <= place < len(self.repertoire.items):
            if action == "open":
                self.opened = None if place == self.opened else place
            elif action in {*LABELS, "undo"}:
                self.repertoire.items[place].correction = None if action == "undo" else action
