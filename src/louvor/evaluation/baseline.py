"""The word counter that a model has to beat: TF-IDF of words and word pairs, with a linear SVM."""

from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

NAME = "TF-IDF + linear SVM"


def tfidf() -> TfidfVectorizer:
    """The baseline's features. One-letter words count: *é* and *ó* matter here."""
    return TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True, token_pattern=r"\w+")


def baseline() -> Pipeline:
    """The baseline, untrained."""
    return make_pipeline(tfidf(), LinearSVC(C=0.5, random_state=0))


def fit_baseline(texts: Sequence[str], labels: Sequence[int | None]) -> Pipeline:
    """The baseline, trained on cleaned songs."""
    return baseline().fit(texts, labels)
