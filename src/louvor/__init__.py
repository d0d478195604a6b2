"""Tell whether a Brazilian Christian song is worship, and show why.

import louvor
louvor.classify("Eu Te adoro, Senhor, com tudo o que sou").label
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from louvor.errors import LouvorError
    from louvor.inference.classifier import Classifier, classify
    from louvor.inference.model_files import model_path
    from louvor.inference.prediction import Prediction
    from louvor.songs.cleaning import clean
    from louvor.songs.readers import read_songs

__version__ = "0.2.0"
__all__ = ["Classifier", "LouvorError", "Prediction", "classify", "clean", "model_path", "read_songs"]

# Imported on first use, so that a command loads only what it needs.
_HOMES = {
    "Classifier": "inference.classifier",
    "LouvorError": "errors",
    "Prediction": "inference.prediction",
    "classify": "inference.classifier",
    "clean": "songs.cleaning",
    "model_path": "inference.model_files",
    "read_songs": "songs.readers",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'louvor' has no attribute {name!r}")
    return getattr(import_module(f"louvor.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
