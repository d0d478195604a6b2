"""What goes into a model's or a Space's repository. Files go by a list of known names, never by default."""

import json
from dataclasses import dataclass
from pathlib import Path

from louvor.errors import InputError, first_line
from louvor.hub.model_card import model_card
from louvor.hub.paths import without_paths
from louvor.hub.rendering import CARD
from louvor.inference.model_files import BUNDLED, EVALUATION, INFO, ONNX, RUN, THEME_HEAD
from louvor.inference.seen import SEEN
from louvor.storage import read_json

Files = dict[str, Path | bytes]  # by path in the repository

PACKAGE = Path(__file__).parents[1]
SPACE = Path(__file__).parent / "space"  # a copy of the project's space/, which a wheel would lack
SPACE_FILES = (CARD, "app.py", "requirements.txt")

_WEIGHTS = ("model.safetensors", "model-?????-of-?????.safetensors")
# The libraries and louvor write the paths that they were given into these.
_RECORDS = ("config.json", "tokenizer_config.json", "adapter/adapter_config.json", RUN, EVALUATION)
_MODEL_FILES = (
    *_WEIGHTS,
    *_RECORDS,
    *("model.safetensors.index.json", "adapter/adapter_model.safetensors", ONNX, THEME_HEAD, INFO, SEEN),
    *("tokenizer.json", "special_tokens_map.json", "added_tokens.json", "vocab.txt", "vocab.json"),
    *("merges.txt", "sentencepiece.bpe.model", "spiece.model", "spm.model"),
)
_PACKAGE_SUFFIXES = {
    ".py",
    ".typed",
    ".csv",
    ".json",
    ".jsonl",
    ".md",
    ".html",
    ".css",
    ".js",
    ".txt",
    ".jinja",
}


@dataclass(frozen=True)
class Contents:
    """An upload. It removes those files of an earlier one that match `owned` and that it lacks."""

    files: Files
    owned: tuple[str, ...]


def model_contents(folder: Path, repo: str | None, license: str | None = None) -> Contents:
    """A trained model's files, with a card written for `repo`."""
    if not folder.is_dir():
        raise InputError(f"there is no model folder {folder}")
    files: Files = {
        path.relative_to(folder).as_posix(): path for name in _MODEL_FILES for path in folder.glob(name)
    }
    if not {RUN, "config.json"} <= set(files) or not any(any(folder.glob(name)) for name in _WEIGHTS):
        raise InputError(f"{folder} is not a finished louvor model: it needs {RUN}, config.json and weights")
    files |= {name: published_json(folder / name) for name in _RECORDS if name in files}
    return Contents(files | {CARD: model_card(folder, repo, license).encode()}, _MODEL_FILES)


def space_contents() -> Contents:
    """The Space's own files, and beside them this package, which a Space can't install by name."""
    files: Files = {name: SPACE / name for name in SPACE_FILES}
    for path in PACKAGE.rglob("*"):
        name = path.relative_to(PACKAGE.parent)
        hidden = any(part.startswith(".") for part in name.parts)
        if path.suffix in _PACKAGE_SUFFIXES and not hidden and not path.is_relative_to(BUNDLED):
            files[name.as_posix()] = path
    inside = BUNDLED.relative_to(PACKAGE.parent).as_posix()
    files |= {f"{inside}/{name}": file for name, file in model_contents(BUNDLED, None).files.items()}
    return Contents(files, (f"{PACKAGE.name}/*",))


def published_json(path: Path, leave_out: str | None = None) -> bytes:
    """A JSON record without its local paths, and without the key `leave_out`."""
    try:
        record = without_paths({key: value for key, value in read_json(path).items() if key != leave_out})
    except (ValueError, AttributeError) as error:
        raise InputError(f"{path} is damaged: {first_line(error)}") from error
    return (json.dumps(record, ensure_ascii=False, indent=2) + "\n").encode()
