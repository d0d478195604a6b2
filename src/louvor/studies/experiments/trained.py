"""A finished classifier, tried as it is."""

from collections.abc import Sequence

import numpy as np

from louvor.inference.classifier import Classifier
from louvor.songs.cleaning import clean
from louvor.studies.experiments.catalogue import Spec
from louvor.studies.experiments.sample import Sample, two_columns


class Trained:
    """Any model that `louvor classify` takes."""

    def __init__(self, spec: Spec) -> None:
        self.classifier = Classifier(spec.start)

    def fit(self, train: Sample, validation: Sample, draw: int) -> None:
        """It learns nothing more."""

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        if self.classifier.info.drop_repeats:
            texts = [clean(text, drop_repeats=True) for text in texts]
        return two_columns(self.classifier.reader.score(texts)[:, 0])
