"""Models that count words: Frediani's twelve, the project's baseline, and the guideline's key words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline, make_union
from sklearn.svm import LinearSVC

from louvor.annotation.guideline import is_key_word
from louvor.errors import InputError
from louvor.evaluation.baseline import baseline
from louvor.songs.text import words
from louvor.studies.experiments.catalogue import Spec
from louvor.studies.experiments.sample import Sample, two_columns

_GRAMS = {
    "words": [("word", (1, 1))],
    "char4": [("char", (4, 4))],
    "word4": [("word", (4, 4))],
    "all": [("char", (4, 4)), ("word", (1, 5))],
}
_MANY_TEXTS = 200  # from here on, an n-gram seen in one text only is dropped


def ngrams(features: str, least_texts: int = 1) -> FeatureUnion:
    """TF-IDF of one of Frediani's four sets of n-grams."""
    return make_union(
        *(
            TfidfVectorizer(
                analyzer=unit,
                ngram_range=sizes,
                token_pattern=r"\w+" if unit == "word" else None,
                min_df=least_texts,
                dtype=np.float32,
            )
            for unit, sizes in _GRAMS[features]
        )
    )


class Counts:
    """TF-IDF features with Naive Bayes, a linear SVM or a random forest, as Frediani set them."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    def untrained(self, texts: int) -> Pipeline:
        """The steps, for so many training texts."""
        learners: dict[str, Any] = {
            "bayes": MultinomialNB(),
            "svm": LinearSVC(random_state=self.spec.seed),
            "forest": RandomForestClassifier(self.spec.trees, n_jobs=-1, random_state=self.spec.seed),
        }
        features = ngrams(str(self.spec.source), 2 if texts >= _MANY_TEXTS else 1)
        return make_pipeline(features, learners[self.spec.kind])

    def fit(self, train: Sample, validation: Sample, draw: int) -> None:
        try:
            self.pipeline = self.untrained(len(train)).fit(train.texts, train.labels)
        except ValueError as error:  # the vectoriser's way of saying that it found nothing
            raise InputError("the training texts have none of its features in common") from error

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        if not hasattr(self.pipeline, "decision_function"):
            return self.pipeline.predict_proba(texts)
        margins = self.pipeline.decision_function(texts)
        return two_columns(margins) if margins.ndim == 1 else margins


class Baseline(Counts):
    """The baseline of `louvor evaluate`."""

    def untrained(self, texts: int) -> Pipeline:
        return baseline()


class KeyWords(Counts):
    """A linear SVM that sees only the guideline's key words."""

    def untrained(self, texts: int) -> Pipeline:
        features = TfidfVectorizer(analyzer=lambda text: filter(is_key_word, words(text)), sublinear_tf=True)
        return make_pipeline(features, LinearSVC(random_state=self.spec.seed))
