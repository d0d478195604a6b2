"""From raw lyrics to a `Prediction`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import batched
from pathlib import Path
from typing import Any, Literal, overload

import numpy as np

from louvor.errors import UsageError, missing_extra
from louvor.inference import explanation
from louvor.inference.model_files import ONNX, ModelInfo, locate
from louvor.inference.prediction import Prediction
from louvor.inference.reading import Reader, probability
from louvor.songs.labels import LABELS, THEMES, themes_of
from louvor.songs.screening import screen
from louvor.songs.song import Song

_SONGS_AT_ONCE = 256
_THEME_COLUMNS = [[1 + THEMES.index(theme) for theme in themes_of(label)] for label in (0, 1)]


class Classifier:
    """A trained model, ready to judge songs. One instance can serve many threads.

    `model` is a folder or a Hub id; the default is the bundled model. It runs in ONNX Runtime if
    it has an ONNX form, and otherwise in torch, on `device` or else the fastest one.
    """

    def __init__(
        self, model: str | Path | None = None, backend: Literal["auto", "torch"] = "auto", device: Any = None
    ) -> None:
        self.folder = locate(model)
        self.info = ModelInfo.read(self.folder)
        self.reader = self._open(backend == "auto" and (self.folder / ONNX).exists(), device)

    def _open(self, onnx: bool, device: Any) -> Reader:
        if onnx:
            from louvor.inference import onnx_backend

            return onnx_backend.open_reader(self.folder, self.info)
        try:
            from louvor.inference import torch_backend
        except ModuleNotFoundError as error:
            raise missing_extra("a model with no ONNX form", "train", error) from error
        return torch_backend.reader_of(*torch_backend.load(self.folder, device), self.info.window)

    def predict(
        self, texts: Iterable[str], explain: bool = False, max_tokens: int | None = None
    ) -> list[Prediction]:
        """A prediction for each raw text. The whole song counts, unless `max_tokens` asks for its start only."""
        if isinstance(texts, str):
            raise UsageError("predict takes a list of texts; for one text, call the classifier itself")
        return [p for _, p in self.stream((Song("", _as_text(text)) for text in texts), explain, max_tokens)]

    def stream(
        self, songs: Iterable[Song], explain: bool = False, max_tokens: int | None = None
    ) -> Iterator[tuple[Song, Prediction]]:
        """Each song with its prediction, in order and in constant memory."""
        for batch in batched(songs, 1 if explain else _SONGS_AT_ONCE, strict=False):
            screened = [
                ("", song.note) if song.note else screen(song.text, self.info.drop_repeats) for song in batch
            ]
            tokens = self.reader.tokenize([cleaned for cleaned, note in screened if note is None])
            if max_tokens:
                tokens = [row[: max_tokens - (self.reader.window - self.reader.room)] for row in tokens]
            scores = iter(self.reader.score_tokens(tokens))
            for song, (cleaned, note) in zip(batch, screened, strict=True):
                yield song, Prediction(note=note) if note else self._verdict(next(scores), cleaned, explain)

    @overload
    def __call__(self, text: str, explain: bool = False) -> Prediction: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, text: Iterable[str], explain: bool = False) -> list[Prediction]: ...
    def __call__(self, text: str | Iterable[str], explain: bool = False) -> Prediction | list[Prediction]:
        """A prediction for one text, or a list of them for many."""
        if isinstance(text, Iterable) and not isinstance(text, str | bytes):
            return self.predict(text, explain)
        return self.predict([text], explain)[0]

    def _verdict(self, scores: np.ndarray, cleaned: str, explain: bool) -> Prediction:
        p_worship = float(probability(scores[0]))
        label = int(p_worship >= 0.5)
        return Prediction(
            label=LABELS[label],
            p_worship=p_worship,
            theme=themes_of(label)[scores[_THEME_COLUMNS[label]].argmax()] if len(scores) > 1 else None,
            unsure=max(p_worship, 1 - p_worship) < self.info.unsure_below,
            explanation=explanation.explain(self.reader, cleaned, bool(label)) if explain else None,
        )


def _as_text(text: object) -> str:
    if text is None or text != text:  # an empty cell, as pandas gives it
        return ""
    if not isinstance(text, str):
        raise TypeError(f"lyrics must be text, not {type(text).__name__}")
    return text


@lru_cache(maxsize=1)
def _bundled() -> Classifier:
    return Classifier()


@overload
def classify(text: str, explain: bool = False) -> Prediction: ...  # type: ignore[overload-overlap]
@overload
def classify(text: Iterable[str], explain: bool = False) -> list[Prediction]: ...
def classify(text: str | Iterable[str], explain: bool = False) -> Prediction | list[Prediction]:
    """Judge one song's lyrics, or a list of them, with the bundled model. `Classifier` takes other models."""
    return _bundled()(text, explain)
