import json
from types import SimpleNamespace

import numpy as np
import pytest

from louvor.inference.prediction import Prediction
from louvor.songs.song import Song


@pytest.fixture
def make_songs():
    """Invented songs whose text is their true label. The share falls by 5 points a decade from 65%."""

    def make(n=1200, authors=30, years=(1970, 2020), labelled=True, **extra):
        rng = np.random.default_rng(n)
        songs = []
        for index, year in enumerate(rng.integers(*years, n).tolist()):
            label = int(rng.random() < 0.65 - 0.005 * (year - 1970))
            columns = extra | ({"label": label} if labelled else {})
            songs.append(Song(str(index), str(label), None, f"Grupo {index % authors}", year, columns))
        return songs

    return make


@pytest.fixture
def make_model(tmp_path):
    """A stand-in that reads the label off the text, but misses some worship, and more with 150 tokens."""

    def make(miss=0.0, **evaluation):
        rng = np.random.default_rng(0)
        if evaluation:
            (tmp_path / "evaluation.json").write_text(json.dumps({"format": 1} | evaluation))

        def judge(text, max_tokens):
            if text not in "01":
                return Prediction(note="chords only")
            if text == "1" and rng.random() >= miss and max_tokens != 150:
                return Prediction("worship", 0.9, "praise")
            return Prediction("not_worship", 0.1, "testimony")

        def predict(texts, max_tokens=None):
            return [judge(text, max_tokens) for text in texts]

        return lambda: SimpleNamespace(folder=tmp_path, predict=predict)

    return make
