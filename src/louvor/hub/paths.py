"""Keeping the layout of the user's disk, and the user name in it, out of what is published."""

import re
import shlex
from pathlib import PureWindowsPath
from typing import Any

_COMMAND_KEYS = ("command", "earlier_commands")
_LOCAL = re.compile(r"(?P<option>--[\w-]+=|-\w)?(?P<path>(?:file:|[A-Za-z]:|~\w*|\.\.)?[/\\].*)", re.DOTALL)


def without_paths(value: Any) -> Any:
    """A JSON value in which each path that starts outside the working folder is cut to its last part."""
    if isinstance(value, dict):
        return {
            without_paths(key): (_commands if key in _COMMAND_KEYS else without_paths)(item)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [without_paths(item) for item in value]
    if isinstance(value, str) and (local := _LOCAL.fullmatch(value)):
        # A Windows path takes both kinds of separator.
        return (local["option"] or "") + (PureWindowsPath(local["path"]).name or local["path"])
    return value


def _commands(lines: str | list[str]) -> Any:
    if isinstance(lines, list):
        return [_commands(line) for line in lines]
    return lines and shlex.join(without_paths(shlex.split(lines)))
