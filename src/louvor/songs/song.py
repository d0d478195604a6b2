"""The record that every reader and source gives."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Song:
    """One song, with its lyrics as they were found.

    `extra` holds the other columns of an input table under their own names, a label column
    included. `note` says why a song that was found has no usable text.
    """

    id: str
    text: str
    title: str | None = None
    author: str | None = None
    year: int | None = None
    extra: dict[str, Any] = field(default_factory=dict)
    note: str | None = None
