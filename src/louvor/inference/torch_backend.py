"""Running a transformers model with torch, for models that have no ONNX form, and for training."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors.torch import load_file
from tokenizers import Tokenizer

from louvor.errors import InputError, first_line
from louvor.inference.model_files import THEME_HEAD, worship_column
from louvor.inference.reading import Reader

_TOKENS_PER_BATCH = {"cpu": 4096, "gpu": 32_768}
_READS_FIRST_TOKEN = {"bert", "roberta", "xlm-roberta", "camembert", "electra", "deberta-v2"}


@contextmanager
def loading(name: str | Path) -> Iterator[None]:
    """Load a model quietly, and turn a failure into one line."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except Exception as error:  # the Hub client, safetensors and each model class have their own
        raise InputError(f"could not load the model {name}: {first_line(error)}") from error
    finally:
        transformers.logging.set_verbosity(verbosity)


def longest_input(config: Any, tokenizer: Any) -> int:
    """The most tokens that a model can read. Some tokenizers, BERTimbau's among them, declare no limit."""
    positions = getattr(config, "max_position_embeddings", 512)
    return min(tokenizer.model_max_length, positions - 2 if "roberta" in config.model_type else positions)


def layers_of(model: Any) -> list[torch.nn.Module]:
    """The encoder's layers, from the bottom."""
    depth = model.config.num_hidden_layers
    return next(
        (list(m) for m in model.modules() if isinstance(m, torch.nn.ModuleList) and len(m) == depth), []
    )


def padded(tokens: Sequence[Sequence[int]], pad_id: int, longest: int = 0) -> dict[str, torch.Tensor]:
    """Token lists as the two tensors that a model takes, rounded up to eights as far as `longest`.

    A CPU compiles kernels for each new shape. With hundreds of shapes, a long run slows to half its speed.
    """
    lengths = np.array([len(row) for row in tokens])
    most = int(lengths.max())
    mask = np.arange(max(most, min(longest, -(-most // 8) * 8))) < lengths[:, None]
    ids = np.full(mask.shape, pad_id, dtype=np.int64)
    ids[mask] = np.concatenate(tokens)
    return {"input_ids": torch.from_numpy(ids), "attention_mask": torch.from_numpy(mask.astype(np.int64))}


class Heads(torch.nn.Module):
    """A stock classifier and its optional theme head: the log-odds of worship, then the themes' logits."""

    def __init__(self, model: Any, theme_head: torch.nn.Linear | None = None) -> None:
        super().__init__()
        self.model, self.theme_head = model, theme_head
        self.worship = worship_column(model.config.id2label)
        _skip_unread_tokens(model)

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor | None = None) -> torch.Tensor:
        themed = self.theme_head is not None
        output = self.model(input_ids=input_ids, attention_mask=attention_mask, output_hidden_states=themed)
        scores = [(output.logits[:, self.worship] - output.logits[:, 1 - self.worship]).unsqueeze(1)]
        if self.theme_head is not None:
            scores.append(self.theme_head(output.hidden_states[-1][:, 0]))
        return torch.cat(scores, dim=1)

    def score(self, pieces: Sequence[Sequence[int]]) -> np.ndarray:
        """The output for each list of tokens."""
        return score_in_batches(self, pieces, self.model.config.pad_token_id or 0)


@torch.no_grad()
def score_in_batches(module: torch.nn.Module, pieces: Sequence[Sequence[int]], pad_id: int) -> np.ndarray:
    """The module's output for each list of tokens, computed in batches of like length."""
    device = next(module.parameters()).device
    room = _TOKENS_PER_BATCH["cpu" if device.type == "cpu" else "gpu"]
    order = sorted(range(len(pieces)), key=lambda index: -len(pieces[index]))
    scores, start = [], 0
    while start < len(order):
        end = start + max(1, room // len(pieces[order[start]]))
        batch = padded([pieces[index] for index in order[start:end]], pad_id, len(pieces[order[0]]))
        scores.append(module(**{name: value.to(device) for name, value in batch.items()}).float())
        start = end
    return torch.cat(scores).cpu().numpy()[np.argsort(order)]


def best_device() -> Any:
    """The GPU if there is one, or else the CPU."""
    return torch.accelerator.current_accelerator(check_available=True) or "cpu"


def _skip_unread_tokens(model: Any) -> None:
    """Have the last layer finish only the first token, the one that the heads read. The scores don't change."""
    layers: list[Any] = layers_of(model)
    if model.config.model_type not in _READS_FIRST_TOKEN or len(layers) < 2:
        return
    attention = layers[-1].attention
    attention.output.register_forward_pre_hook(lambda _, inputs: tuple(states[:, :1] for states in inputs))
    if model.config.model_type == "deberta-v2" and not model.config.relative_attention:
        attention.self.register_forward_pre_hook(
            lambda _, inputs, named: (
                (inputs[0], inputs[1][:, :, :1], *inputs[2:]),
                named | {"query_states": inputs[0][:, :1]},
            ),
            with_kwargs=True,
        )


def load(folder: Path, device: Any = None) -> tuple[Heads, Any]:
    """The model in `folder`, on the fastest device, and its tokenizer."""
    with loading(folder):
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder,
            dtype=torch.float32,
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
        )
        if report["missing_keys"]:
            raise ValueError("it has no trained classifier; fine-tune it first with: louvor train --base")
        theme_head = None
        if (folder / THEME_HEAD).exists():
            weights = load_file(folder / THEME_HEAD)
            theme_head = torch.nn.Linear(*reversed(weights["weight"].shape))
            theme_head.load_state_dict(weights)
    return Heads(model, theme_head).to(device or best_device()).eval(), tokenizer


def reader_of(heads: Heads, tokenizer: Any, window: int | None = None) -> Reader:
    """A reader over a model in memory."""
    core = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    return Reader(core, window or longest_input(heads.model.config, tokenizer), heads.score)
