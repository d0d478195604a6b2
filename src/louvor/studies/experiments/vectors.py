"""word2vec and doc2vec under a logistic regression. They run on the shared loop, as gensim needs an older Python."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from torch import nn
from torch.nn.functional import logsigmoid, normalize

from louvor.songs.text import words
from louvor.studies.experiments.catalogue import Spec
from louvor.studies.experiments.sample import Sample
from louvor.training import loop
from louvor.training.settings import LoopSettings

_WIDTH = 100
_REACH = 5  # words on each side
_NEGATIVES, _NOISE_WORDS = 5, 64  # a batch shares its noise words, which weigh as five for each real one
_LARGEST_BATCH, _FEWEST_BATCHES = 8192, 8
_EPOCHS, _RATE = 10, 0.01


class _NegativeSampling(nn.Module):
    """Tells each real word from noise by the mean vector of its clues. Clue 0 is no clue."""

    def __init__(self, clues: int, outputs: nn.Embedding) -> None:
        super().__init__()
        self.clues = nn.EmbeddingBag.from_pretrained(
            torch.zeros(clues + 1, _WIDTH), freeze=False, padding_idx=0
        )
        self.outputs = outputs

    def forward(self, batch: loop.Batch) -> torch.Tensor:
        vectors = self.clues(batch["input_ids"])
        real = (vectors * self.outputs(batch["words"])).sum(dim=1)
        noise = vectors @ self.outputs(batch["noise"]).T
        return -logsigmoid(real).mean() - _NEGATIVES * logsigmoid(-noise).mean()


class WordVectors:
    """A text is the mean of its words' vectors, learned by predicting each word from its neighbours (CBOW).

    Frequent words are not sampled away: the pronouns tell who is being addressed.
    """

    def __init__(self, spec: Spec) -> None:
        self.settings = LoopSettings(seed=spec.seed, precision="no", patience=1000, weight_decay=0)
        self.classifier = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))

    def fit(self, train: Sample, validation: Sample, draw: int) -> None:
        uses = Counter(word for text in train.texts for word in words(text))
        self.ids = {word: number for number, word in enumerate(uses, 1)}
        self.noise = np.array([0, *uses.values()]) ** 0.75
        start = np.random.default_rng(self.settings.seed).normal(0, 0.1, (len(uses) + 1, _WIDTH))
        self.outputs = nn.Embedding.from_pretrained(torch.tensor(start, dtype=torch.float32), freeze=False)
        texts = self._encoded(train.texts)
        self.learn(texts)
        self.classifier.fit(self.vectors(texts), train.labels)

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return self.classifier.predict_proba(self.vectors(self._encoded(texts)))

    def learn(self, texts: list[np.ndarray]) -> None:
        """Learn from texts of word numbers."""
        row = np.concatenate([np.pad(text, _REACH) for text in texts])
        windows, places = np.lib.stride_tricks.sliding_window_view(row, 2 * _REACH + 1), np.flatnonzero(row)
        neighbours = np.delete(windows[places - _REACH], _REACH, axis=1)
        self.table = normalize(self._predicting(row[places], neighbours, len(self.ids))).numpy()

    def vectors(self, texts: list[np.ndarray]) -> np.ndarray:
        """A row for each text."""
        return np.array([self.table[text].sum(axis=0) / max(1, len(text)) for text in texts])

    def _encoded(self, texts: Sequence[str]) -> list[np.ndarray]:
        return [np.array([self.ids[w] for w in words(text) if w in self.ids], np.int32) for text in texts]

    def _predicting(self, targets: np.ndarray, clues: np.ndarray, count: int) -> torch.Tensor:
        """The vectors of `count` clues, trained so that each row of `clues` predicts its target word."""
        module = _NegativeSampling(count, self.outputs)
        steps = min(len(targets), max(_FEWEST_BATCHES, math.ceil(len(targets) / _LARGEST_BATCH)))

        def batches(epoch: int) -> Iterator[loop.Batch]:
            random = np.random.default_rng([self.settings.seed, epoch])
            noises = random.choice(len(self.noise), (steps, _NOISE_WORDS), p=self.noise / self.noise.sum())
            for rows, noise in zip(
                np.array_split(random.permutation(len(targets)), steps), noises, strict=True
            ):
                batch = {"input_ids": clues[rows], "words": targets[rows], "noise": noise}
                yield {name: torch.from_numpy(values) for name, values in batch.items()}

        if steps:
            task = loop.Task(module, batches, steps, [next(batches(_EPOCHS))], _EPOCHS, _RATE)
            loop.fit(loop.start(self.settings), task, self.settings)
        return module.clues.weight.detach().cpu()


class DocumentVectors(WordVectors):
    """A text has a vector of its own, learned by predicting its words (PV-DBOW)."""

    def learn(self, texts: list[np.ndarray]) -> None:
        self.vectors(texts)
        self.outputs.requires_grad_(False)  # from here on, only the texts' vectors are learned

    def vectors(self, texts: list[np.ndarray]) -> np.ndarray:
        owners = np.repeat(np.arange(1, len(texts) + 1), [len(text) for text in texts])
        return normalize(self._predicting(np.concatenate(texts), owners[:, None], len(texts))[1:]).numpy()
