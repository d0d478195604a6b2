"""Turning metadata, facts and a template into a card."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
import yaml

from louvor import __version__

CARD = "README.md"
NOTES = "card-notes.md"  # the user's own words, which outlive each rewriting of the card
PROJECT_LICENSE = "apache-2.0"

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)")


def _text(value: object) -> str:
    """Someone's name for something, made safe for a sentence or a table cell in Markdown."""
    return _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(str(value).split()))


def _percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"


def _estimate(metric: Mapping[str, float | None] | None, style: str = ".1%") -> str:
    """A value with its interval, where each could be computed."""
    if not metric or metric["value"] is None:
        return "n/a"
    interval = "" if metric["low"] is None else f" ({metric['low']:{style}} to {metric['high']:{style}})"
    return f"{metric['value']:{style}}{interval}"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("louvor.hub"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(text=_text, percent=_percent, estimate=_estimate, number="{:,}".format)


def render(template: str, folder: Path, metadata: Mapping[str, Any], **facts: Any) -> str:
    """A card: the Hub's metadata, the filled template, and the notes that the user keeps in `folder`."""
    header = yaml.safe_dump({key: value for key, value in metadata.items() if value}, sort_keys=False)
    body = _TEMPLATES.get_template(template).render(version=__version__, metadata=metadata, **facts)
    parts = [
        f"---\n{header}---",
        f"<!-- louvor writes and rewrites this card. Text in {NOTES} beside it is added at the end. -->",
        re.sub(r"\n{3,}", "\n\n", body).strip(),
    ]
    if (folder / NOTES).is_file():
        parts.append((folder / NOTES).read_text(encoding="utf-8-sig").strip())
    return "\n\n".join(parts) + "\n"
