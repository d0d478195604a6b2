"""The options of the commands that read songs."""

import argparse

_ROLES = {
    "text": "the lyrics",
    "title": "the title",
    "author": "the author or artist",
    "year": "the year",
    "id": "the song's id",
    "label": "the label",
}


def add_columns(parser: argparse.ArgumentParser) -> None:
    """Add `--text-column` and its kin."""
    group = parser.add_argument_group("columns", "needed only where a table's own names don't settle it")
    for role, what in _ROLES.items():
        group.add_argument(f"--{role}-column", metavar="NAME", help=f"the column that holds {what}")


def columns_of(args: argparse.Namespace) -> dict[str, str]:
    """The columns that the user named, by role."""
    return {role: name for role in _ROLES if (name := getattr(args, f"{role}_column", None))}
