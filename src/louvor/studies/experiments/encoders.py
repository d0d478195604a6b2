"""Any Hugging Face encoder, fine-tuned fully or with LoRA."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from louvor.songs.cleaning import clean
from louvor.songs.labels import LABELS
from louvor.studies.experiments.catalogue import Spec
from louvor.studies.experiments.networks import Network
from louvor.studies.experiments.sample import Sample, two_columns
from louvor.training import encoder, loop
from louvor.training.finetune import fine_tune
from louvor.training.settings import TrainSettings


class _Logits(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=input_ids, attention_mask=attention_mask).logits


class Encoder(Network):
    """For worship, exactly what `louvor train` makes. For other classes, the same with a plain loss."""

    settings: TrainSettings

    def __init__(self, spec: Spec) -> None:
        own: dict[str, Any] = {"base": spec.start, "lora": spec.kind == "lora", "seed": spec.seed}
        self.settings = TrainSettings(**spec.tuning | own)

    def untrained(self, train: Sample) -> tuple[torch.nn.Module, Any, float]:
        model, tokenizer = encoder.load(self.settings, train.classes)
        return (
            _Logits(encoder.adapt(model, self.settings)),
            tokenizer,
            encoder.usual_rate(model, self.settings),
        )

    def fit(self, train: Sample, validation: Sample, draw: int) -> None:
        self.for_worship = train.classes == LABELS
        if self.for_worship:
            tuned = fine_tune(loop.start(self.settings), train.songs, validation.songs, self.settings)
            self.reader = tuned.reader
        else:
            super().fit(train, validation, draw)

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        if not self.for_worship:
            return self.reader.score(texts)
        return two_columns(
            self.reader.score([clean(text, self.settings.drop_repeats) for text in texts])[:, 0]
        )
