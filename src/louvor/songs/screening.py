"""Cleaning a song and deciding whether it can be judged at all."""

from louvor.songs.chords import only_chords
from louvor.songs.cleaning import clean
from louvor.songs.language import UNKNOWN, foreign_language

LONGEST_SONG = 100_000  # characters; the longest known lyric, with chords and tabs, has a fifth of that

EMPTY = "empty"
CHORDS_ONLY = "chords only"
NO_WORDS = "no lyrics"
TOO_LONG = f"longer than the limit of {LONGEST_SONG:,} characters"
NOT_PORTUGUESE = "not Portuguese"


def screen(text: str, drop_repeats: bool = False) -> tuple[str, str | None]:
    """The cleaned lyrics, and the reason why they can't be judged, if there is one."""
    if len(text) > LONGEST_SONG:
        return "", TOO_LONG
    cleaned = clean(text, drop_repeats)
    if not cleaned:
        if not text.strip():
            return "", EMPTY
        return "", CHORDS_ONLY if any(only_chords(line.strip()) for line in text.splitlines()) else NO_WORDS
    if language := foreign_language(cleaned):
        return cleaned, NOT_PORTUGUESE if language == UNKNOWN else f"{NOT_PORTUGUESE} ({language})"
    return cleaned, None
