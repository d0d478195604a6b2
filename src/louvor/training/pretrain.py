"""Masked-language pre-training, as in gilBERTo: from a checkpoint or from nothing."""

import math
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModelForMaskedLM, AutoTokenizer

from louvor.corpus.entry import TRAIN, VALIDATION
from louvor.inference import seen
from louvor.inference.torch_backend import loading, longest_input
from louvor.training import encoder, loop, saving, student
from louvor.training.raw_text import Documents
from louvor.training.settings import PretrainSettings

_MOST_VALIDATION_BLOCKS = 500


class MaskedWords(torch.nn.Module):
    """The masked-word loss of a stock model. Its vocabulary-wide head sees only the masked places."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: loop.Batch) -> torch.Tensor:
        def keep_masked(_module: Any, _inputs: Any, output: Any) -> None:
            output.last_hidden_state = output.last_hidden_state[batch["masked"]].unsqueeze(0)

        with self.model.base_model.register_forward_hook(keep_masked):
            logits = self.model(input_ids=batch["input_ids"]).logits[0]
        return cross_entropy(logits.float(), batch["originals"])


def pretrain(
    paths: Sequence[str | Path],
    output: str | Path,
    settings: PretrainSettings | None = None,
    *,
    resume: bool = False,
    overwrite: bool = False,
) -> bool:
    """Pre-train on the text in `paths`, and save an encoder that `train` and `distill` take as their base.

    Returns whether this process is the one that saved it.
    """
    settings, output = settings or PretrainSettings(), Path(output)
    bases = [settings.base] if settings.base else []
    accelerator = loop.start(settings)
    saved = saving.claim(output, [*paths, *bases], resume, overwrite)
    accelerator.wait_for_everyone()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        documents = Documents(paths, Path(scratch))
        model, tokenizer = _model(settings, documents)
        length = min(settings.block_length, longest_input(model.config, tokenizer))
        blocks, held_out = (documents.blocks(side, tokenizer, length) for side in (TRAIN, VALIDATION))
        held_out = held_out[:: math.ceil(len(held_out) / _MOST_VALIDATION_BLOCKS)]
        task = loop.Task(
            module=MaskedWords(model).to(accelerator.device),
            batches=lambda epoch: _masked(blocks, tokenizer, settings, [settings.seed, epoch]),
            batches_per_epoch=math.ceil(len(blocks) / settings.batch_size),
            validation=list(_masked(held_out, tokenizer, settings, [0])),
            epochs=settings.epochs or (1 if encoder.is_deep(model) else 8),
            learning_rate=settings.learning_rate or (5e-5 if encoder.is_deep(model) else 2e-3),
            data_digest=documents.digest,
        )
        before = loop.validation_loss(accelerator, task.module, task.validation)
        progress = loop.fit(accelerator, task, settings, saved)
        after = min(point["validation_loss"] for point in progress.history)
        if accelerator.is_main_process:
            perplexity = {"before": math.exp(before), "after": math.exp(after)}
            facts = {"documents": documents.counts, "tokens": blocks.size, "perplexity": perplexity}
            command = saving.command_for("pretrain", paths, output, settings)
            with saving.finished(output, command, progress, bases, **facts) as folder:
                saving.save_stock(folder, model, tokenizer)
                seen.write(folder, documents.texts(TRAIN), documents.texts(VALIDATION), bases)
    accelerator.end_training()
    return accelerator.is_main_process


def _model(settings: PretrainSettings, documents: Documents) -> tuple[Any, Any]:
    if settings.base is None:
        tokenizer = student.learn_tokenizer(documents.texts(TRAIN), settings.vocabulary or student.VOCABULARY)
        config = student.small_config(len(tokenizer), settings.layers, settings.width)
        return AutoModelForMaskedLM.from_config(config), tokenizer
    with loading(settings.base):
        tokenizer = AutoTokenizer.from_pretrained(settings.base, trust_remote_code=False)
        model = AutoModelForMaskedLM.from_pretrained(
            settings.base, dtype=torch.float32, trust_remote_code=False
        )
    if settings.vocabulary:
        tokenizer = _new_vocabulary(model, tokenizer, documents, settings.vocabulary)
    return model, tokenizer


@torch.no_grad()
def _new_vocabulary(model: Any, old: Any, documents: Documents, size: int) -> Any:
    """Learn a vocabulary for a trained model. Each new token starts as the mean of the old ones that spell it."""
    new = old.train_new_from_iterator(documents.texts(TRAIN), size, show_progress=False)
    known = old.get_vocab()

    def spelling(token: str) -> list[int]:
        if token in known:
            return [known[token]]
        text = new.convert_tokens_to_string([token]).removeprefix("##")
        return old.encode(text, add_special_tokens=False) or [old.unk_token_id]

    spellings = [spelling(token) for token in new.convert_ids_to_tokens(list(range(len(new))))]
    tables = (model.get_input_embeddings().weight, model.get_output_embeddings().bias)
    starts = [
        table if table is None else torch.stack([table[ids].mean(0) for ids in spellings]) for table in tables
    ]
    model.resize_token_embeddings(len(new), mean_resizing=False)
    for table, start in zip(
        (model.get_input_embeddings().weight, model.get_output_embeddings().bias), starts, strict=True
    ):
        if table is not None:
            table.copy_(start)
    return new


def _masked(
    blocks: np.ndarray, tokenizer: Any, settings: PretrainSettings, seed: list[int]
) -> Iterator[loop.Batch]:
    """Shuffled batches with BERT's masking: of the chosen tokens, 80% are hidden and 10% swapped."""
    random = np.random.default_rng(seed)
    order = random.permutation(len(blocks))
    special, mask, vocabulary = tokenizer.all_special_ids, tokenizer.mask_token_id, len(tokenizer)
    for start in range(0, len(order), settings.batch_size):
        ids = np.array(blocks[order[start : start + settings.batch_size]], dtype=np.int64)
        draw = np.where(np.isin(ids, special), 1, random.random(ids.shape))
        # A fixed count keeps every batch one shape, which spares the kernels a new plan each step.
        count = math.ceil(ids.size * settings.mask_share)
        masked = draw <= np.partition(draw, count - 1, axis=None)[count - 1]
        originals, fate = ids[masked], random.random(masked.sum())
        ids[masked] = np.select(
            [fate < 0.8, fate < 0.9], [mask, random.integers(vocabulary, size=len(fate))], originals
        )
        yield {
            name: torch.from_numpy(value)
            for name, value in {"input_ids": ids, "masked": masked, "originals": originals}.items()
        }
