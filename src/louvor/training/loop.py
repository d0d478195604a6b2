"""The one training loop. Each kind of training brings a module that returns a loss, and its batches."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.state import AcceleratorState
from accelerate.utils import send_to_device, set_seed
from tqdm import tqdm

from louvor.errors import LouvorError
from louvor.training import checkpoint
from louvor.training.checkpoint import Progress
from louvor.training.settings import LoopSettings

Batch = dict[str, torch.Tensor]
CHECKPOINT_SECONDS = 300
_STEPS_PER_VALIDATION = 400


@dataclass
class Task:
    """What to train. `module(batch)` returns the mean loss; `batches(epoch)` is the same on every call."""

    module: torch.nn.Module
    batches: Callable[[int], Iterable[Batch]]
    batches_per_epoch: int
    validation: Sequence[Batch]
    epochs: int
    learning_rate: float
    data_digest: str = ""  # a checkpoint is resumed only on the same data


def start(settings: LoopSettings) -> Accelerator:
    """Seed everything and set up the devices. Call it before a model is made."""
    set_seed(settings.seed)
    precision = best_precision() if settings.precision == "auto" else settings.precision
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        AcceleratorState._reset_state()  # Accelerate fixes the precision for the process; studies run many
    return Accelerator(
        mixed_precision=precision,
        cpu=not torch.accelerator.is_available(),
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )


def best_precision() -> str:
    """The mixed precision that this hardware gains from, or "no"."""
    if torch.cuda.is_available():
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    # Without its instructions, bf16 is emulated and slower than fp32.
    return "bf16" if torch.cpu._is_avx512_bf16_supported() and not torch.accelerator.is_available() else "no"


def fit(accelerator: Accelerator, task: Task, settings: LoopSettings, saved: Path | None = None) -> Progress:
    """Train `task.module`, and leave it with the weights that did best on validation.

    With `saved`, progress is written there every few minutes, and a file already there is resumed.
    """
    per_epoch = math.ceil(task.batches_per_epoch / accelerator.num_processes)
    total = min(per_epoch * task.epochs, settings.max_steps or math.inf)
    validate_every = math.ceil(per_epoch / math.ceil(per_epoch / _STEPS_PER_VALIDATION))

    module = task.module.to(accelerator.device)
    optimizer = _optimizer(module, settings.weight_decay)
    identity = asdict(settings) | {"data": task.data_digest, "processes": accelerator.num_processes}
    progress, best = Progress(identity), checkpoint.Weights()
    if saved and saved.exists():
        progress, best = checkpoint.restore(saved, identity, module, optimizer)
    model, optimizer = accelerator.prepare(module, optimizer)

    batches = _own_batches(task, accelerator, per_epoch, progress.step)
    bar = tqdm(
        total=total,
        initial=progress.step,
        unit="step",
        mininterval=1,
        disable=not accelerator.is_main_process,
    )
    last_save = time.monotonic()
    with bar:
        while progress.step < total and progress.since_best < settings.patience:
            began = time.monotonic()
            # Seeding each step makes a resumed run equal to an unbroken one.
            torch.manual_seed(hash((settings.seed, progress.step, accelerator.process_index)))
            for group in optimizer.param_groups:
                group["lr"] = task.learning_rate * _rate_factor(progress.step, total, settings.warmup)
            progress.losses.append(_step(accelerator, model, optimizer, next(batches)))
            progress.step += 1
            progress.seconds += time.monotonic() - began
            bar.update()

            validating = progress.step % validate_every == 0 or progress.step == total
            if validating:
                loss = validation_loss(accelerator, module, task.validation)
                progress.history.append(
                    {"step": progress.step, "train_loss": fmean(progress.losses), "validation_loss": loss}
                )
                progress.losses = []
                bar.set_postfix(validation_loss=f"{loss:.4f}")
                if progress.since_best == 0:
                    best = checkpoint.trainable(module)
            if (
                saved
                and accelerator.is_main_process
                and (validating or time.monotonic() - last_save > CHECKPOINT_SECONDS)
            ):
                checkpoint.save(saved, progress, module, optimizer, best)
                last_save = time.monotonic()
    accelerator.unwrap_model(model, keep_fp32_wrapper=False)
    module.load_state_dict(best, strict=False)
    module.eval()
    accelerator.free_memory()
    return progress


@torch.no_grad()
def validation_loss(accelerator: Accelerator, module: torch.nn.Module, batches: Sequence[Batch]) -> float:
    """The mean loss per text. The processes share the batches, and all get the same figure."""
    module.eval()
    sums = torch.zeros(2, device=accelerator.device)
    for batch in batches[accelerator.process_index :: accelerator.num_processes]:
        size = len(batch["input_ids"])
        sums[0] += module(send_to_device(batch, accelerator.device)) * size
        sums[1] += size
    loss, size = accelerator.reduce(sums, "sum").tolist()
    if not math.isfinite(loss):
        raise LouvorError("training diverged; try a lower --learning-rate")
    return loss / size


def _step(accelerator: Accelerator, model: torch.nn.Module, optimizer: Any, batch: Batch) -> float:
    model.train()
    loss = model(send_to_device(batch, accelerator.device))
    accelerator.backward(loss)
    accelerator.clip_grad_norm_(model.parameters(), 1.0)
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()


def _optimizer(module: torch.nn.Module, weight_decay: float) -> torch.optim.Optimizer:
    weights = [weight for weight in module.parameters() if weight.requires_grad]
    groups = [
        {"params": [weight for weight in weights if weight.ndim > 1], "weight_decay": weight_decay},
        {"params": [weight for weight in weights if weight.ndim <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, fused=True)


def _rate_factor(step: int, total: float, warmup: float) -> float:
    """A linear rise over the warm-up, then a linear fall."""
    rise = int(total * warmup)
    return (step + 1) / rise if step < rise else (total - step) / (total - rise)


def _own_batches(task: Task, accelerator: Accelerator, per_epoch: int, step: int) -> Iterator[Batch]:
    """This process's batches from `step` on. A short last round is filled from the epoch's start."""
    first_epoch, done = divmod(step, per_epoch)
    processes = accelerator.num_processes
    for epoch in count(first_epoch):
        endless = (batch for _ in count() for batch in task.batches(epoch))
        yield from islice(
            endless, done * processes + accelerator.process_index, per_epoch * processes, processes
        )
        done = 0
