"""Sharing a classifier's work among the processes of `accelerate launch`."""

from collections.abc import Sequence

import numpy as np
import torch
from accelerate import Accelerator

from louvor.inference.classifier import Classifier


def sharded(model: str | None, accelerator: Accelerator) -> Classifier:
    """A classifier for every process to call with the same songs.

    Each runs the model on its share of them, and all get every score, in order.
    """
    with accelerator.local_main_process_first():  # one download for each machine
        classifier = Classifier(model, device=accelerator.device)
    score_here, processes = classifier.reader.scorer, accelerator.num_processes

    def score(pieces: Sequence[Sequence[int]]) -> np.ndarray:
        even = [*pieces, *[min(pieces, key=len)] * (-len(pieces) % processes)]
        own = torch.from_numpy(score_here(even[accelerator.process_index :: processes]))
        by_process = (
            accelerator.gather(own.to(accelerator.device)).cpu().numpy().reshape(processes, len(own), -1)
        )
        return by_process.swapaxes(0, 1).reshape(len(even), -1)[: len(pieces)]

    classifier.reader.scorer = score
    return classifier
