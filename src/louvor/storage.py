"""Writing that never leaves a half-written result, and never replaces an input."""

import errno
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from louvor.errors import UsageError

_DRAFT = re.compile(r"\.draft-(\d{1,9})-(.+)")


def refuse_overwrite(output: Path, inputs: Iterable[str | Path]) -> None:
    """Raise if writing `output` would replace one of `inputs`, or a folder that holds one."""
    if not output.exists():
        return
    for path in map(Path, inputs):
        if path.exists() and (path.samefile(output) or path.resolve().is_relative_to(output.resolve())):
            raise UsageError(f"writing {output} would replace the input {path}; choose another output")


def refuse_foreign_folder(folder: Path, marker: str, kind: str) -> None:
    """Raise unless `folder` is new, empty, or an earlier result, known by its `marker` file."""
    if (folder / marker).exists() or not folder.exists():
        return
    if folder.is_file() or any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise UsageError(f"{folder} exists and is not {kind}; choose a new or empty folder")


def _beside(path: Path, tag: str) -> Path:
    return path.with_name(f".{tag}-{os.getpid()}-{path.name}")


@lru_cache(maxsize=64)
def _drafts_in(folder: Path) -> list[re.Match[str]]:
    """Listed once, or filling a cache folder would take quadratic time."""
    return [found for entry in folder.glob(".draft-*") if (found := _DRAFT.fullmatch(entry.name))]


def _new_draft(path: Path) -> Path:
    """Where to write `path` first. What killed runs left of their drafts of it is removed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for found in _drafts_in(path.parent):
        from psutil import pid_exists

        if found[2] == path.name and (int(found[1]) == os.getpid() or not pid_exists(int(found[1]))):
            left = path.with_name(found[0])
            shutil.rmtree(left, ignore_errors=True)
            with suppress(OSError):
                left.unlink()
    return _beside(path, "draft")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    """Make a full disk an `OSError` that names `path`."""
    try:
        yield
    except SafetensorError as error:
        raise OSError(errno.EIO, str(error), str(path)) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            error.filename = str(path)
        raise


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` only if the block ends well."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder; name a file to write")
    if path.exists() and not path.is_file():  # a device or a pipe is written to, not replaced
        yield path
        return
    path = path.resolve()
    draft = _new_draft(path)
    try:
        with _writing(path):
            yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def atomic_folder(path: Path, owned: Iterable[str] = ()) -> Iterator[Path]:
    """Yield a folder to fill, which replaces `path` only if the block ends well.

    Whatever else the old folder held is carried over, except the names in `owned`: the parts of an
    earlier result that must not outlive it.
    """
    path = path.resolve()
    draft, old = _new_draft(path), _beside(path, "old")
    draft.mkdir()
    try:
        with _writing(path):
            yield draft
        replaced = {entry.name for entry in draft.iterdir()} | set(owned)
        if path.exists():
            path.rename(old)
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    if old.exists():
        for entry in old.iterdir():
            if entry.name not in replaced:
                entry.rename(path / entry.name)
        shutil.rmtree(old)


def write_json(path: Path, value: Any, compact: bool = False) -> None:
    """Write `value` as JSON, atomically."""
    with atomic_file(path) as draft:
        text = json.dumps(value, ensure_ascii=False, indent=None if compact else 2)
        draft.write_text(text + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    """Read a JSON file that this package wrote."""
    return json.loads(path.read_text(encoding="utf-8"))
