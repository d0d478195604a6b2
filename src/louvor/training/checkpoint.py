"""A run's progress on disk: one safetensors file, replaced atomically, so that a kill loses minutes."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from louvor.errors import InputError, UsageError
from louvor.storage import atomic_file

Weights = dict[str, torch.Tensor]


@dataclass
class Progress:
    """How far a run has come. `identity` holds its settings and data, which a resumed run must match."""

    identity: dict[str, Any]
    step: int = 0
    seconds: float = 0.0
    losses: list[float] = field(default_factory=list)  # since the last validation
    history: list[dict[str, float]] = field(default_factory=list)

    @property
    def since_best(self) -> int:
        """How many validations have passed since the best one."""
        losses = [point["validation_loss"] for point in self.history]
        return len(losses) - 1 - losses.index(min(losses)) if losses else 0


def trainable(model: torch.nn.Module) -> Weights:
    """A copy of the weights that training changes."""
    return {
        name: weight.detach().cpu().clone()
        for name, weight in model.named_parameters()
        if weight.requires_grad
    }


def save(path: Path, progress: Progress, model: torch.nn.Module, optimizer: Any, best: Weights) -> None:
    """Write everything that a run needs to go on."""
    tensors = {f"now/{name}": weight for name, weight in trainable(model).items()}
    tensors |= {f"best/{name}": weight for name, weight in best.items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
    with atomic_file(path) as draft:
        save_file(
            {name: t.contiguous() for name, t in tensors.items()},
            draft,
            {"progress": json.dumps(asdict(progress))},
        )


def restore(
    path: Path, identity: dict[str, Any], model: torch.nn.Module, optimizer: Any
) -> tuple[Progress, Weights]:
    """Put a checkpoint back into `model` and `optimizer`. Return its progress and best weights."""
    parts: dict[str, Weights] = {"now": {}, "best": {}, "optimizer": {}}
    try:
        with safe_open(path, "pt") as file:
            progress = Progress(**json.loads(file.metadata()["progress"]))
            for key in file.keys():  # noqa: SIM118 (not a dict)
                part, name = key.split("/", 1)
                parts[part][name] = file.get_tensor(key).clone()
    except SafetensorError as error:
        raise InputError(f"the checkpoint {path} is damaged; delete it to start again") from error
    if changed := [name for name in identity if identity[name] != progress.identity.get(name)]:
        raise UsageError(f"can't resume: {', '.join(changed)} changed since {path} was saved")

    model.load_state_dict(parts["now"], strict=False)
    state: dict[int, Weights] = {}
    for key, value in parts["optimizer"].items():
        index, name = key.split("/")
        state.setdefault(int(index), {})[name] = value
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return progress, parts["best"]
