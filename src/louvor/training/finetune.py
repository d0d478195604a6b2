"""Fine-tuning any Hugging Face encoder on a labelled corpus."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator

from louvor.corpus.entry import TRAIN, VALIDATION, Entry
from louvor.corpus.own_songs import Judgements, overrule
from louvor.corpus.store import load_all, load_split
from louvor.errors import InputError
from louvor.inference import seen
from louvor.inference.model_files import ModelInfo
from louvor.inference.reading import Reader
from louvor.inference.torch_backend import Heads, reader_of
from louvor.songs.cleaning import clean
from louvor.songs.labels import THEMES
from louvor.training import encoder, loop, saving
from louvor.training.batching import supervised_task
from louvor.training.checkpoint import Progress
from louvor.training.export import export_onnx
from louvor.training.objective import Objective, targets_of
from louvor.training.settings import TrainSettings


@dataclass
class Tuned:
    """A fine-tuned, calibrated model in memory."""

    heads: Heads
    tokenizer: Any
    reader: Reader
    info: ModelInfo
    progress: Progress


def train(
    corpus: str | Path,
    output: str | Path,
    settings: TrainSettings | None = None,
    *,
    judgements: Judgements | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> bool:
    """Fine-tune on the corpus's train split, choose on its validation split, and save the model in `output`.

    `judgements` are people's labels; they override the corpus's and label more songs.
    Returns whether this process is the one that saved it, which under `accelerate launch` only one is.
    """
    settings, output = settings or TrainSettings(), Path(output)
    songs, validation = _splits(corpus, judgements)
    accelerator = loop.start(settings)
    saved = saving.claim(output, [corpus, settings.base], resume, overwrite)
    accelerator.wait_for_everyone()
    tuned = fine_tune(accelerator, songs, validation, settings, saved)
    if accelerator.is_main_process:
        command = saving.command_for("train", [corpus], output, settings)
        with saving.finished(
            output, command, tuned.progress, [settings.base], **saving.corpus_facts(songs, validation)
        ) as folder:
            saving.save_classifier(folder, tuned.heads, tuned.tokenizer, tuned.info)
            if settings.onnx:
                export_onnx(tuned.heads, folder)
            seen.write(folder, (s.text for s in songs), (s.text for s in validation), [settings.base])
    accelerator.end_training()
    return accelerator.is_main_process


def _splits(corpus: str | Path, judgements: Judgements | None) -> list[list[Entry]]:
    splits = [load_split(corpus, side) for side in (TRAIN, VALIDATION)]
    if judgements is None:
        return splits
    songs = load_all(corpus)
    if not overrule(songs, judgements):
        raise InputError(f"the judgements settle the label of no song in {corpus}: are the ids the same?")
    return [
        [song for song in songs if song.split == side and song.label is not None]
        for side in (TRAIN, VALIDATION)
    ]


def fine_tune(
    accelerator: Accelerator,
    songs: Sequence[Entry],
    validation: Sequence[Entry],
    settings: TrainSettings,
    saved: Path | None = None,
) -> Tuned:
    """Fine-tune on `songs`, with early stopping and calibration on `validation`."""
    if len({song.label for song in songs}) < 2:
        raise InputError("the training songs all have one label; a classifier needs both")
    model, tokenizer = encoder.load(settings)
    targets = targets_of(songs, settings.soft_targets)
    theme_head = torch.nn.Linear(model.config.hidden_size, len(THEMES)) if has_themes(targets) else None
    rate = encoder.usual_rate(model, settings)
    heads = Heads(encoder.adapt(model, settings), theme_head)
    reader = reader_of(heads, tokenizer)

    learned = _inputs(songs, reader, settings), targets
    held_out = _inputs(validation, reader, settings), targets_of(validation, settings.soft_targets)
    task = supervised_task(Objective(heads), learned, held_out, tokenizer.pad_token_id, settings, rate)
    task.data_digest = digest(songs)
    progress = loop.fit(accelerator, task, settings, saved)
    info = saving.calibrate(heads, reader, validation, ModelInfo(reader.window, settings.drop_repeats))
    return Tuned(heads, tokenizer, reader, info, progress)


def has_themes(targets: dict[str, np.ndarray]) -> bool:
    """Whether enough songs have a theme for a theme head to be worth trusting."""
    return bool(targets["themes"].any(axis=1).mean() >= 0.5)


def digest(songs: Sequence[Entry]) -> str:
    """A checksum of the songs' texts and labels."""
    return hashlib.sha256("".join(f"{song.label}{song.text}" for song in songs).encode()).hexdigest()[:16]


def _inputs(songs: Sequence[Entry], reader: Reader, settings: TrainSettings) -> list[list[int]]:
    """One model input per song. A long song loses its repeated lines first, and only then its end."""
    whole = reader.tokenize([song.text for song in songs])
    short = reader.tokenize([clean(song.text, drop_repeats=True) for song in songs])
    limit = 0 if settings.drop_repeats else min(settings.shorten_above, reader.room)
    return [reader.start(a if len(a) <= limit else b) for a, b in zip(whole, short, strict=True)]
