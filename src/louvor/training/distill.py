"""Training a small classifier on a corpus's labels and on a larger model's scores."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from transformers import AutoModelForSequenceClassification

from louvor.corpus.entry import TRAIN, VALIDATION, Entry
from louvor.corpus.store import load_all, load_split
from louvor.inference import seen
from louvor.inference.model_files import ModelInfo, fingerprint, locate
from louvor.inference.torch_backend import Heads, reader_of
from louvor.songs.labels import THEMES
from louvor.training import encoder, loop, saving, student, transfer
from louvor.training.batching import batches
from louvor.training.export import export_onnx
from louvor.training.finetune import Tuned, digest, has_themes
from louvor.training.objective import Objective, targets_of
from louvor.training.settings import DistillSettings, TrainSettings
from louvor.training.teacher import teacher_scores

_LONGEST_TRAINED = 512  # tokens


def distill(
    corpus: str | Path,
    teacher: str | Path,
    output: str | Path,
    settings: DistillSettings | None = None,
    *,
    scores: Path | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> bool:
    """Train a student on the corpus's train side, and save it in `output` with its int8 ONNX form.

    The teacher's scores are kept in `scores`. Returns whether this process is the one that saved the model.
    """
    settings, output = settings or DistillSettings(), Path(output)
    songs, validation = load_split(corpus, TRAIN), load_split(corpus, VALIDATION)
    # Unlabelled songs count too, but only those whose authors and versions are on the train side.
    texts = [song.text for song in transfer.by_need(load_all(corpus)) if song.split == TRAIN]
    ancestors = [locate(teacher), *([Path(settings.base)] if settings.base else [])]
    accelerator = loop.start(settings)
    saved = saving.claim(output, [corpus, *ancestors], resume, overwrite)

    passages = [passage for text in texts[: settings.teacher_songs] for passage in transfer.passages(text)]
    taught = transfer.teacher_targets(
        teacher_scores(accelerator, ancestors[0], passages, scores), len(THEMES)
    )
    tuned = _teach(
        accelerator, songs, validation, passages, taught, settings, saved, fingerprint(ancestors[0])
    )
    if accelerator.is_main_process:
        command = saving.command_for("distill", [corpus, "--teacher", teacher], output, settings)
        facts = saving.corpus_facts(songs, validation) | {"teacher": str(teacher), "passages": len(passages)}
        with saving.finished(output, command, tuned.progress, ancestors, **facts) as folder:
            saving.save_classifier(folder, tuned.heads, tuned.tokenizer, tuned.info)
            export_onnx(tuned.heads, folder, int8=True)
            seen.write(folder, texts, (song.text for song in validation), ancestors)
    accelerator.end_training()
    return accelerator.is_main_process


def _teach(
    accelerator: Accelerator,
    songs: Sequence[Entry],
    validation: Sequence[Entry],
    passages: list[str],
    taught: dict[str, np.ndarray],
    settings: DistillSettings,
    saved: Path,
    teacher: str,
) -> Tuned:
    if settings.base:
        model, tokenizer = encoder.load(
            TrainSettings(base=settings.base, max_length=student.WINDOW, dropout=settings.dropout)
        )
    else:
        tokenizer = student.learn_tokenizer(passages, settings.vocabulary or student.VOCABULARY)
        config = student.small_config(len(tokenizer), settings.layers, settings.width)
        config.update(encoder.label_config() | dict.fromkeys(encoder.DROPOUTS[:2], settings.dropout))
        model = AutoModelForSequenceClassification.from_config(config)
    given, repeats = targets_of(songs), settings.song_repeats
    targets = {name: np.concatenate([*[given[name]] * repeats, taught[name]]) for name in given}
    heads = Heads(
        model, torch.nn.Linear(model.config.hidden_size, len(THEMES)) if has_themes(targets) else None
    )
    reader = reader_of(heads, tokenizer)

    def inputs(texts: list[str]) -> list[np.ndarray]:
        return [np.array(reader.start(tokens[:_LONGEST_TRAINED])) for tokens in reader.tokenize(texts)]

    tokens = inputs([song.text for song in songs]) * repeats + inputs(passages)
    size, pad = settings.batch_size, tokenizer.pad_token_id

    def epoch_batches(epoch: int) -> Iterator[loop.Batch]:
        random = np.random.default_rng([settings.seed, epoch])
        return batches(
            [transfer.thinned(row, settings.thinning, random) for row in tokens], targets, size, pad, random
        )

    task = loop.Task(
        module=Objective(heads),
        batches=epoch_batches,
        batches_per_epoch=math.ceil(len(tokens) / size),
        validation=list(
            batches(inputs([song.text for song in validation]), targets_of(validation), size, pad)
        ),
        epochs=settings.epochs or 3,
        learning_rate=settings.learning_rate or 1e-3,
        data_digest=digest(songs) + teacher,
    )
    progress = loop.fit(accelerator, task, settings, saved)
    info = saving.calibrate(heads, reader, validation, ModelInfo(reader.window))
    return Tuned(heads, tokenizer, reader, info, progress)
