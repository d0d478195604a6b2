"""A run's folder: checking it before the run, and filling it with a calibrated model after."""

import shlex
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors.torch import save_file

from louvor import __version__
from louvor.corpus.entry import Entry
from louvor.errors import UsageError
from louvor.hub.cards import write_model_card
from louvor.inference.model_files import EVALUATION, ONNX, RUN, THEME_HEAD, ModelInfo
from louvor.inference.reading import Reader, probability
from louvor.inference.torch_backend import Heads
from louvor.songs.cleaning import clean
from louvor.storage import atomic_folder, read_json, refuse_foreign_folder, refuse_overwrite, write_json
from louvor.training.calibration import fit_scale, unsure_threshold
from louvor.training.checkpoint import Progress
from louvor.training.settings import LoopSettings

CHECKPOINT = "checkpoint.safetensors"
ADAPTER = "adapter"


def claim(output: Path, inputs: Iterable[str | Path], resume: bool, overwrite: bool) -> Path:
    """Make sure that a run may write to `output`, before any time is spent. Return its checkpoint's path."""
    refuse_overwrite(output, inputs)
    saved = output / CHECKPOINT
    if saved.exists() and not (resume or overwrite):
        raise UsageError(f"{output} holds an unfinished run: add --resume, or --overwrite to start again")
    if not saved.exists():
        refuse_foreign_folder(output, RUN, "a louvor model")
        if (output / RUN).exists() and not overwrite:
            raise UsageError(f"{output} holds a finished model: choose another folder, or add --overwrite")
    output.mkdir(parents=True, exist_ok=True)
    if not resume:
        saved.unlink(missing_ok=True)
    return saved


def calibrate(heads: Heads, reader: Reader, validation: Sequence[Entry], info: ModelInfo) -> ModelInfo:
    """Fold a temperature into the last layer, where the stock pipeline gets it too, and set `unsure_below`."""
    labels = np.array([song.label for song in validation])
    log_odds = reader.score([clean(song.text, info.drop_repeats) for song in validation])[:, 0]
    scale = fit_scale(log_odds, labels)
    last = [
        part for part in heads.model.modules() if isinstance(part, torch.nn.Linear) and part.out_features == 2
    ][-1]
    with torch.no_grad():
        for weight in last.parameters():
            weight *= scale
    return replace(info, unsure_below=unsure_threshold(probability(scale * log_odds), labels))


@contextmanager
def finished(
    output: Path, command: list[str], progress: Progress, ancestors: Iterable[str | Path], **facts: Any
) -> Iterator[Path]:
    """Yield a folder for a run's result, which replaces the checkpoint and any earlier model at once."""
    with atomic_folder(
        output, owned=(CHECKPOINT, ADAPTER, ONNX, THEME_HEAD, EVALUATION, "README.md")
    ) as folder:
        run = {"kind": command[1], "louvor": __version__, "command": shlex.join(command), **facts}
        earlier = (
            read_json(Path(ancestor) / RUN) for ancestor in ancestors if (Path(ancestor) / RUN).is_file()
        )
        run["earlier_commands"] = [
            line for one in earlier for line in (*one["earlier_commands"], one["command"])
        ]
        run["settings"] = progress.identity
        write_json(
            folder / RUN,
            run | {"steps": progress.step, "seconds": progress.seconds, "history": progress.history},
        )
        yield folder
        if run["kind"] != "pretrain":
            write_model_card(folder)
        for weights in folder.rglob("*.safetensors"):  # their library writes them for the owner only
            shutil.copymode(folder / RUN, weights)


def command_for(kind: str, inputs: Iterable[str | Path], output: Path, settings: LoopSettings) -> list[str]:
    """The command that repeats a run."""
    command = ["louvor", kind, *map(str, inputs), "-o", str(output)]
    for setting in fields(settings):
        value, name = getattr(settings, setting.name), setting.name.replace("_", "-")
        if value != setting.default and value is not None:
            command += (
                [f"--{'' if value else 'no-'}{name}"]
                if isinstance(value, bool)
                else [f"--{name}", str(value)]
            )
    return command


def save_stock(folder: Path, model: Any, tokenizer: Any) -> None:
    """Write the files that stock transformers reads."""
    transformers.logging.disable_progress_bar()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def save_classifier(folder: Path, heads: Heads, tokenizer: Any, info: ModelInfo) -> None:
    """Write the stock files, with LoRA weights merged in and also apart, and louvor's own."""
    if hasattr(heads.model, "merge_and_unload"):
        heads.model.save_pretrained(folder / ADAPTER, save_embedding_layers=False)
        heads.model = heads.model.merge_and_unload()
    save_stock(folder, heads.model, tokenizer)
    if heads.theme_head is not None:
        save_file(heads.theme_head.state_dict(), folder / THEME_HEAD)
    info.write(folder)


def corpus_facts(songs: Sequence[Entry], validation: Sequence[Entry]) -> dict[str, Any]:
    """What a model's card says about the songs that it learned from."""
    return {
        "train_songs": len(songs),
        "validation_songs": len(validation),
        "sources": dict(Counter(song.source for song in songs)),
        "label_sources": dict(Counter(song.label_source for song in songs)),
    }
