"""Training a small classifier on a corpus's labels and on a larger model's scores."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from transformers import AutoModelForSequenceClassification

from louvor.corpus.entry import TRAIN, VALIDATION, Entry
from louvor.corpus.store import load_all, load_split
from louvor.inference import seen
from louvor.inference.model_files import ModelInfo, fingerprint, locate
from louvor.inference.reading import Reader
from louvor.inference.torch_backend import Heads, reader_of
from louvor.songs.labels import THEMES
from louvor.training import encoder, loop, saving, student, transfer
from louvor.training.batching import Examples, batches
from louvor.training.export import export_onnx
from louvor.training.finetune import Tuned, digest, has_themes
from louvor.training.objective import Objective, targets_of
from louvor.training.settings import DistillSettings, TrainSettings
from louvor.training.teacher import teacher_scores

_LONGEST_TRAINED = 512  # tokens
_MOST_VALIDATION_VARIANTS = 10  # a song
_TEXTS_TOKENIZED_AT_ONCE = 20_000


@dataclass
class Lessons:
    """What a student learns from, or is chosen on. `taught` has the targets of the passages, then the variants."""

    songs: Sequence[Entry]
    passages: list[str]
    variants: list[str]
    taught: dict[str, np.ndarray]

    def examples(self, reader: Reader, song_repeats: int = 1) -> Examples:
        """The tokens and targets of the songs, the passages and the variants, in that order."""
        texts = [*[song.text for song in self.songs] * song_repeats, *self.passages, *self.variants]
        tokens = [
            np.array(reader.start(row[:_LONGEST_TRAINED]), dtype=np.int32)
            for some in batched(texts, _TEXTS_TOKENIZED_AT_ONCE, strict=False)
            for row in reader.tokenize(some)
        ]
        given = targets_of(self.songs)
        return tokens, {
            name: np.concatenate([*[given[name]] * song_repeats, self.taught[name]]) for name in given
        }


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

    def lessons(labelled: Sequence[Entry], read: list[str], rounds: int) -> Lessons:
        passages = [passage for text in read for passage in transfer.passages(text)]
        variants = list(transfer.variants(read, rounds))
        scored = teacher_scores(accelerator, ancestors[0], passages + variants, scores)
        return Lessons(labelled, passages, variants, transfer.teacher_targets(scored, settings.temperature))

    learned = lessons(songs, texts[: settings.teacher_songs], settings.variants)
    # A few hundred labels alone are too noisy to tell a good checkpoint from a lucky one.
    held_out = lessons(
        validation, [song.text for song in validation], min(settings.variants, _MOST_VALIDATION_VARIANTS)
    )
    tuned = _teach(accelerator, learned, held_out, settings, saved, fingerprint(ancestors[0]))
    if accelerator.is_main_process:
        command = saving.command_for("distill", [corpus, "--teacher", teacher], output, settings)
        facts = saving.corpus_facts(songs, validation) | {"teacher": str(teacher)}
        facts |= {"passages": len(learned.passages), "variants": len(learned.variants)}
        with saving.finished(output, command, tuned.progress, ancestors, **facts) as folder:
            saving.save_classifier(folder, tuned.heads, tuned.tokenizer, tuned.info)
            export_onnx(tuned.heads, folder, int8=True)
            seen.write(folder, texts, (song.text for song in validation), ancestors)
    accelerator.end_training()
    return accelerator.is_main_process


def _student(settings: DistillSettings, lessons: Lessons) -> tuple[Heads, Any]:
    if settings.base:
        model, tokenizer = encoder.load(
            TrainSettings(base=settings.base, max_length=student.WINDOW, dropout=settings.dropout)
        )
    else:
        tokenizer = student.learn_tokenizer(lessons.passages, settings.vocabulary or student.VOCABULARY)
        config = student.small_config(len(tokenizer), settings.layers, settings.width)
        config.update(encoder.label_config() | dict.fromkeys(encoder.DROPOUTS[:2], settings.dropout))
        model = AutoModelForSequenceClassification.from_config(config)
    themed = has_themes(lessons.taught) or has_themes(targets_of(lessons.songs))
    return Heads(model, torch.nn.Linear(model.config.hidden_size, len(THEMES)) if themed else None), tokenizer


def _teach(
    accelerator: Accelerator,
    learned: Lessons,
    held_out: Lessons,
    settings: DistillSettings,
    saved: Path,
    teacher: str,
) -> Tuned:
    heads, tokenizer = _student(settings, learned)
    reader = reader_of(heads, tokenizer)
    tokens, targets = learned.examples(reader, settings.song_repeats)
    size, pad = settings.batch_size, tokenizer.pad_token_id
    real = len(tokens) - len(learned.variants)

    def epoch_batches(epoch: int) -> Iterator[loop.Batch]:
        random = np.random.default_rng([settings.seed, epoch])
        thinned = [transfer.thinned(row, settings.thinning, random) for row in tokens[:real]]
        return batches([*thinned, *tokens[real:]], targets, size, pad, random)

    task = loop.Task(
        module=Objective(heads),
        batches=epoch_batches,
        batches_per_epoch=math.ceil(len(tokens) / size),
        validation=list(batches(*held_out.examples(reader), size, pad)),
        epochs=settings.epochs or 3,
        learning_rate=settings.learning_rate or 1e-3,
        data_digest=digest(learned.songs) + teacher,
    )
    progress = loop.fit(accelerator, task, settings, saved)
    info = saving.calibrate(heads, reader, held_out.songs, ModelInfo(reader.window))
    return Tuned(heads, tokenizer, reader, info, progress)
