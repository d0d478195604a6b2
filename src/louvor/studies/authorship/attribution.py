"""The saved model that names a text's likeliest authors: Frediani's best classical one, with no pickle."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file
from sklearn.pipeline import FeatureUnion

from louvor.errors import InputError, first_line
from louvor.songs.screening import LONGEST_SONG, TOO_LONG
from louvor.songs.song import Song
from louvor.storage import atomic_file
from louvor.studies.authorship.texts import FEWEST_WORDS, prepared
from louvor.studies.experiments.catalogue import Spec
from louvor.studies.experiments.classical import Counts, ngrams
from louvor.studies.experiments.sample import Sample

MODEL_FILE = "authors.safetensors"
FORMAT = 1
_NAMED = 3
_AT_ONCE = 512


@dataclass(frozen=True)
class Attribution:
    """A linear SVM over all the n-grams, with a row of weights and a bias for each author."""

    authors: list[str]
    features: FeatureUnion
    weights: np.ndarray
    biases: np.ndarray

    @classmethod
    def fit(cls, train: Sample, seed: int = 0) -> Attribution:
        """The model that a study calls `svm:all`."""
        model = Counts(Spec("svm", "all", seed))
        model.fit(train, train, 0)
        features, svm = model.pipeline
        weights, biases = svm.coef_, svm.intercept_
        if len(train.classes) == 2:
            weights, biases = np.concatenate([-weights, weights]), np.concatenate([-biases, biases])
        return cls(list(train.classes), features, weights.astype(np.float32, order="C"), biases)

    def save(self, folder: Path) -> None:
        """Write the model into `folder`, as one file."""
        parts = [part for _, part in self.features.transformer_list]
        tensors = {"weights": self.weights, "biases": self.biases}
        tensors |= {f"idf{index}": part.idf_ for index, part in enumerate(parts)}
        terms = [part.get_feature_names_out().tolist() for part in parts]
        record = json.dumps({"authors": self.authors, "terms": terms}).encode()
        with atomic_file(folder / MODEL_FILE) as draft:
            save_file(tensors | {"record": np.frombuffer(record, np.uint8)}, draft, {"format": str(FORMAT)})

    @classmethod
    def load(cls, folder: Path) -> Attribution:
        """The model that `save` wrote."""
        if not (folder / MODEL_FILE).is_file():
            raise InputError(f"{folder} has no {MODEL_FILE}; make one with: louvor authorship CORPUS -o DIR")
        try:
            with safe_open(folder / MODEL_FILE, "np") as file:
                if int(file.metadata()["format"]) > FORMAT:
                    raise InputError(f"a newer louvor trained {folder}; upgrade to use it")
                record, features = json.loads(file.get_tensor("record").tobytes()), ngrams("all")
                for index, (_, part) in enumerate(features.transformer_list):
                    part.vocabulary, part.idf_ = record["terms"][index], file.get_tensor(f"idf{index}")
                return cls(record["authors"], features, file.get_tensor("weights"), file.get_tensor("biases"))
        except (SafetensorError, ValueError, LookupError, TypeError) as error:
            raise InputError(f"{folder / MODEL_FILE} is damaged: {first_line(error)}") from error

    def rows(self, songs: Iterable[Song]) -> Iterator[dict[str, Any]]:
        """For each song, its likeliest authors with their margins: above zero, the model would name them."""
        for batch in batched(songs, _AT_ONCE, strict=False):
            texts = [prepared(song.text) if len(song.text) <= LONGEST_SONG else "" for song in batch]
            margins = self.features.transform(texts) @ self.weights.T + self.biases
            for song, text, own in zip(batch, texts, margins, strict=True):
                row: dict[str, Any] = {"id": song.id, "title": song.title}
                for place, label in enumerate(np.argsort(-own)[:_NAMED], 1):
                    row[f"author_{place}"] = self.authors[label] if text else None
                    row[f"margin_{place}"] = round(float(own[label]), 3) if text else None
                reason = TOO_LONG if len(song.text) > LONGEST_SONG else f"under {FEWEST_WORDS} words"
                yield row | {"note": None if text else song.note or reason}
