"""Neural classifiers of any number of classes, on the shared loop: here, a CNN and a bidirectional LSTM."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import nn

from louvor.inference.reading import Reader
from louvor.inference.torch_backend import score_in_batches
from louvor.studies.experiments.catalogue import Spec
from louvor.studies.experiments.sample import Sample
from louvor.training import loop, student
from louvor.training.batching import supervised_task
from louvor.training.settings import LoopSettings

_WIDTH = 64
_WINDOW = 512


class _Pooled(nn.Module):
    """Word embeddings, a layer that reads them in order, and the strongest signal of each feature."""

    def __init__(self, kind: str, vocabulary: int, classes: int) -> None:
        super().__init__()
        self.embeddings = nn.Embedding(vocabulary, _WIDTH, padding_idx=0)
        with torch.no_grad():
            self.embeddings.weight *= 0.1
        self.convolution = nn.Conv1d(_WIDTH, 2 * _WIDTH, 5, padding="same") if kind == "cnn" else None
        self.directions = nn.ModuleList(
            nn.LSTM(_WIDTH, _WIDTH, batch_first=True) for _ in range(2 * (kind == "lstm"))
        )
        self.head = nn.Sequential(nn.Dropout(0.3), nn.Linear(2 * _WIDTH, classes))

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        if self.convolution:
            states = self.convolution(self.embeddings(input_ids).transpose(1, 2)).relu().transpose(1, 2)
        else:
            # Each text is reversed within its own length: packing does the same several times slower.
            places = attention_mask.sum(1, keepdim=True) - attention_mask.cumsum(1)
            both = input_ids, input_ids.gather(1, places)
            with torch.autocast(input_ids.device.type, enabled=False):
                read = [
                    lstm(self.embeddings(ids))[0] for lstm, ids in zip(self.directions, both, strict=True)
                ]
            states = torch.cat(read, dim=2)
        return self.head(states.masked_fill(attention_mask[..., None] == 0, -1).amax(dim=1))


class _CrossEntropy(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: loop.Batch) -> torch.Tensor:
        logits = self.network(batch["input_ids"], batch["attention_mask"]).float()
        return nn.functional.cross_entropy(logits, batch["labels"])


class Network:
    """A small network that starts from nothing, with a vocabulary learned from the training texts."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.settings = LoopSettings(batch_size=32, seed=spec.seed)

    def untrained(self, train: Sample) -> tuple[nn.Module, Any, float]:
        """A module from `input_ids` and `attention_mask` to logits, its tokenizer, and its learning rate."""
        tokenizer = student.learn_tokenizer(train.texts, student.VOCABULARY)
        tokenizer.model_max_length = _WINDOW
        return _Pooled(self.spec.kind, len(tokenizer), len(train.classes)), tokenizer, 5e-3

    def fit(self, train: Sample, validation: Sample, draw: int) -> None:
        accelerator = loop.start(self.settings)
        network, tokenizer, rate = self.untrained(train)
        core, pad = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()), tokenizer.pad_token_id
        self.reader = reader = Reader(
            core, tokenizer.model_max_length, lambda pieces: score_in_batches(network, pieces, pad)
        )
        learned, held_out = (
            ([reader.start(tokens) for tokens in reader.tokenize(side.texts)], {"labels": side.labels})
            for side in (train, validation)
        )
        task = supervised_task(_CrossEntropy(network), learned, held_out, pad, self.settings, rate)
        loop.fit(accelerator, task, self.settings)

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        return self.reader.score(texts)
