"""word2vec and doc2vec, learned from the training texts, under a logistic regression."""

from collections.abc import Sequence

import numpy as np
from gensim.models import Word2Vec
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from louvor.songs.text import words
from louvor.studies.experiments.catalogue import Spec
from louvor.studies.experiments.sample import Sample

# With more workers than one, gensim's result would depend on their timing. Frequent words are not
# sampled away: the pronouns tell who is being addressed.
_SETTINGS = {"vector_size": 100, "min_count": 1, "epochs": 10, "workers": 1, "sample": 0}


class WordVectors:
    """A text is the mean of its words' vectors."""

    def __init__(self, spec: Spec) -> None:
        self.seed = spec.seed
        self.classifier = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))

    def learn(self, texts: list[list[str]]) -> np.ndarray:
        """Learn the vectors, and give each text's."""
        self.vectors = Word2Vec(texts, seed=self.seed, **_SETTINGS)
        return np.array([self.vector(text) for text in texts])

    def vector(self, text: list[str]) -> np.ndarray:
        """The vector of a text's words."""
        return self.vectors.wv.get_mean_vector(text or [""])

    def fit(self, train: Sample, validation: Sample, draw: int) -> None:
        self.classifier.fit(self.learn([words(text) for text in train.texts]), train.labels)

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return self.classifier.predict_proba([self.vector(words(text)) for text in texts])


class DocumentVectors(WordVectors):
    """A text has a vector of its own, learned by predicting its words."""

    def learn(self, texts: list[list[str]]) -> np.ndarray:
        documents = [TaggedDocument(text, [row]) for row, text in enumerate(texts)]
        self.vectors = Doc2Vec(documents, dm=0, seed=self.seed, **_SETTINGS)
        return self.vectors.dv.vectors

    def vector(self, text: list[str]) -> np.ndarray:
        return self.vectors.infer_vector(text)
