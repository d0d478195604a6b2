"""Finding a model, and what its folder holds besides the stock transformers files."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from louvor.errors import InputError, first_line
from louvor.songs.labels import parse_label
from louvor.storage import read_json, write_json

BUNDLED = Path(__file__).parent / "bundled"
INFO = "louvor.json"
ONNX = "model.onnx"
THEME_HEAD = "theme_head.safetensors"
RUN = "training.json"
EVALUATION = "evaluation.json"
FORMAT = 1

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


@dataclass(frozen=True)
class ModelInfo:
    """How to use a model. The defaults are for one that louvor did not train."""

    window: int | None = None  # tokens
    drop_repeats: bool = False
    unsure_below: float = 0.75  # probability of the chosen label
    format: int = FORMAT

    @classmethod
    def read(cls, folder: Path) -> ModelInfo:
        """The record in a model's folder."""
        if not (folder / INFO).exists():
            return cls()
        try:
            saved = read_json(folder / INFO)
            if saved["format"] > FORMAT:
                raise InputError(f"a newer louvor trained {folder}; upgrade to use it")
            return cls(**{field.name: saved[field.name] for field in fields(cls)})
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{folder / INFO} is damaged: {first_line(error)}") from error

    def write(self, folder: Path) -> None:
        """Save the record in a model's folder."""
        write_json(folder / INFO, asdict(self))


def model_path() -> Path:
    """The bundled model's folder, which a stock `transformers.pipeline` loads."""
    return BUNDLED


def locate(model: str | Path | None) -> Path:
    """The local folder of a model given as a folder, as a Hub id, or as None for the bundled one."""
    folder = BUNDLED if model is None else Path(model).expanduser()
    if not folder.exists():
        if not _HUB_ID.fullmatch(str(model)) or folder.parent.is_dir():
            raise InputError(f"there is no model folder {model}")
        folder = _download(str(model))
    if not (folder / "config.json").is_file():
        raise InputError(f"{model} is not a model: it has no config.json")
    return folder


def _download(repo: str) -> Path:
    from huggingface_hub import constants, snapshot_download

    # The HTTP client overflows on a timeout of many days, and this setting overrides any argument.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86_400)
    try:  # only what is safe to load: no pickle and no code
        wanted = ["*.json", "*.safetensors", "*.txt", "*.model", ONNX]
        return Path(snapshot_download(repo, allow_patterns=wanted, ignore_patterns=["*/*"]))
    except Exception as error:  # the Hub client's errors and its HTTP library's share no base class
        raise InputError(f"{repo} is no folder, and the Hub did not give it: {first_line(error)}") from error


def fingerprint(folder: Path) -> str:
    """A checksum of the weights in a model's folder."""
    checksum = hashlib.sha256()
    for path in sorted(folder.glob("*.safetensors")):
        with path.open("rb") as file:
            checksum.update(hashlib.file_digest(file, "sha256").digest())
    return checksum.hexdigest()[:16]


def worship_column(id2label: Mapping[Any, str]) -> int:
    """Which of a model's two outputs means worship, going by its labels' names and not their order."""
    try:
        columns = {parse_label(name.removeprefix("LABEL_")): int(index) for index, name in id2label.items()}
    except InputError:
        columns = {}
    if set(columns) != {0, 1} or len(id2label) != 2:
        raise InputError(
            f"the model's labels are {', '.join(list(id2label.values())[:5])}, not worship and not_worship"
        )
    return columns[1]
