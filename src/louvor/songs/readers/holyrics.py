"""Songs in Holyrics' JSON, as exported and as its API gives them."""

from typing import Any

from louvor.songs.readers.order import as_sung

_FIELDS = {"paragraphs", "full_text"}


def is_song(row: dict[str, Any]) -> bool:
    """Whether a JSON object is laid out as Holyrics does it."""
    lyrics = row.get("lyrics")
    if isinstance(lyrics, dict):
        return not _FIELDS.isdisjoint(lyrics)
    return isinstance(row.get("slides"), list) and not lyrics


def flattened(row: dict[str, Any]) -> dict[str, Any]:
    """The song as a plain row, with its paragraphs in the order in which they are sung."""
    lyrics = row.get("lyrics") or {}
    paragraphs = lyrics.get("paragraphs") or row.get("slides") or []
    sections = [
        (str(paragraph.get("number") or number), str(paragraph.get("text") or ""))
        for number, paragraph in enumerate(paragraphs, 1)
        if isinstance(paragraph, dict)
    ]
    order = row.get("order") or ""
    text = as_sung(sections, " ".join(map(str, order)) if isinstance(order, list) else str(order))
    return {
        "id": row.get("id"),
        "title": row.get("title"),
        "author": row.get("artist") or row.get("author"),
        "lyrics": text or lyrics.get("full_text"),
    }
