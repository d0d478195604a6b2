"""Keeping text as text in a CSV cell, which a spreadsheet would run if it looked like a formula."""

import re

# Apostrophes already there are counted in, so that `unguard` undoes `guard` exactly.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*(?:[=+@]|-(?![\d.,]*\Z)))")


def guard(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    """The text that `guard` was given."""
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
