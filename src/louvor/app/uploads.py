"""The folder where uploads and downloads wait, and its cleaning."""

import os
import shutil
import tempfile
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

KEEP_MINUTES = 5


@cache
def _private_folder() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="louvor-", ignore_cleanup_errors=True)
    threading.Thread(target=_sweep_forever, daemon=True).start()
    return folder


def use_private_folder() -> Path:
    """Point Gradio at a folder that only this user can read, and that goes when the process ends.

    Gradio's own is shared with every other Gradio app on the machine, any of which would serve its files.
    """
    folder = Path(_private_folder().name).resolve()
    os.environ["GRADIO_TEMP_DIR"] = str(folder)
    return folder


def is_upload(path: str) -> bool:
    """Whether `path` is one waiting file. A folder is not: it would hold other visitors' files."""
    try:
        return Path(path).resolve().is_relative_to(use_private_folder()) and Path(path).is_file()
    except OSError, ValueError:
        return False


def download_path(name: str) -> Path:
    """A place for one visitor's download, which no other can guess."""
    return Path(tempfile.mkdtemp(prefix=os.urandom(16).hex(), dir=use_private_folder())) / name


def sweep(seconds: float = KEEP_MINUTES * 60) -> None:
    """Delete what has waited longer than `seconds`.

    An upload can't go as soon as it is read: two visitors who send the same file are given the same path.
    """
    for entry in use_private_folder().iterdir():
        with suppress(OSError):  # moved meanwhile, or still open on Windows; the next sweep sees it again
            if time.time() - entry.stat().st_mtime >= seconds:
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def _sweep_forever() -> None:
    while True:
        time.sleep(30)
        sweep()
