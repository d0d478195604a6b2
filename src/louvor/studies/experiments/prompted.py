"""Zero-shot and few-shot classification, by similarity to sentences that describe the themes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from louvor.errors import InputError
from louvor.evaluation.baseline import tfidf
from louvor.inference.torch_backend import best_device, loading, longest_input, score_in_batches
from louvor.songs.labels import WORSHIP
from louvor.studies.experiments.catalogue import Spec
from louvor.studies.experiments.sample import Sample, two_columns
from louvor.training.loop import best_precision
from louvor.training.transfer import passages

# Invented lines, one or two for each of the guideline's themes.
_WORSHIP_LINES = (
    "Eu te louvo e te exalto, Senhor: tu és santo, grande e digno de toda a glória.",
    "Louvem e adorem a Deus, cantem glória e aleluia ao seu nome.",
    "Obrigado, Senhor, eu te agradeço por tudo o que fizeste por mim.",
    "Eu te amo, Senhor, entrego a ti a minha vida e quero estar na tua presença.",
    "Senhor, ouve a minha oração: perdoa-me, vem e enche-me com o teu Espírito.",
)
_OTHER_LINES = (
    "Vou contar a minha história: eu andava perdido, encontrei Jesus e hoje sou feliz.",
    "Não desista, meu irmão: Deus vai te dar a vitória e o seu milagre vai chegar.",
    "A Bíblia conta a história de um homem, e o que aconteceu com ele nos ensina uma lição.",
    "Pecador, aceite Jesus hoje; vamos, irmãos, pregar o evangelho ao mundo.",
    "Meu amor, sinto saudade de você, da nossa casa e do seu beijo.",
)
SHOTS = 5  # songs a class
_SHOTS_WEIGHT = 0.5  # against the sentences; ten songs alone point the way less surely than they do
_UNLABELLED = 2000
_SMOOTHING = 5.0
_LONGEST = 128  # tokens of a passage


class _MeanState(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        states = self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        return torch.nn.functional.normalize((states.float() * attention_mask[..., None]).sum(dim=1))


class Prompted:
    """Places unlabelled songs between the two sets of sentences, then teaches that to a word counter.

    The counter generalises past the encoder's noise, and so beats its teacher. Few-shot bends the
    line between the sentences towards the one between its labelled songs.
    """

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        with loading(str(spec.start)):
            self.tokenizer = AutoTokenizer.from_pretrained(spec.start, trust_remote_code=False)
            dtype = torch.bfloat16 if best_precision() == "bf16" else torch.float32
            model = AutoModel.from_pretrained(spec.start, dtype=dtype, trust_remote_code=False)
        if WORSHIP in model.config.id2label.values():
            raise InputError("it must start from a model that never saw worship labels")
        self.encoder = _MeanState(model).to(best_device()).eval()
        self.longest = min(_LONGEST, longest_input(model.config, self.tokenizer))
        self.known: dict[str, np.ndarray] = {}

    def fit(self, train: Sample, validation: Sample, draw: int) -> None:
        way = _between(self._embed(_OTHER_LINES), self._embed(_WORSHIP_LINES))
        if self.spec.kind == "few-shot":
            if np.bincount(train.labels, minlength=2).min() < SHOTS:
                raise InputError(f"it needs {SHOTS} training songs of each label")
            random = np.random.default_rng([self.spec.seed, draw])
            shots = (random.choice(np.flatnonzero(train.labels == c), SHOTS, replace=False) for c in (0, 1))
            way += _SHOTS_WEIGHT * _between(*(self._embed(train.take(rows).texts) for rows in shots))
        rows = np.random.default_rng(self.spec.seed).permutation(len(train))[:_UNLABELLED]
        texts = train.take(rows).texts
        places = self._embed(texts) @ way
        self.features = tfidf()
        self.counter = Ridge(_SMOOTHING).fit(self.features.fit_transform(texts), places - places.mean())

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return two_columns(self.counter.predict(self.features.transform(texts)))

    def _embed(self, texts: Sequence[str]) -> np.ndarray:
        """Each text's vector: the mean of its passages'."""
        new = [text for text in dict.fromkeys(texts) if text not in self.known]
        for start in tqdm(range(0, len(new), 200), desc="Embedding", delay=2, leave=False):
            cut = {text: passages(text) or [text] for text in new[start : start + 200]}
            lowered = [passage.lower() for parts in cut.values() for passage in parts]
            tokens = self.tokenizer(lowered, truncation=True, max_length=self.longest)["input_ids"]
            vectors = iter(score_in_batches(self.encoder, tokens, self.tokenizer.pad_token_id))
            self.known |= {
                text: np.mean([next(vectors) for _ in parts], axis=0) for text, parts in cut.items()
            }
        return np.array([self.known[text] for text in texts])


def _between(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    return normalize([end.mean(axis=0) - start.mean(axis=0)])[0]
