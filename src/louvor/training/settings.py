"""What a training run can be told. This imports nothing heavy, so that `--help` can show it."""

from dataclasses import dataclass, field, fields
from typing import Any

from louvor.errors import UsageError


def option(default: Any, help: str, low: float | None = None, high: float | None = None) -> Any:
    """A setting that is also a command-line option, with the range that it must lie in."""
    return field(default=default, metadata={"help": help, "low": low, "high": high})


@dataclass(frozen=True)
class LoopSettings:
    """The settings of the shared loop."""

    epochs: int | None = option(None, "passes over the data; by default, fewer for more songs", 1)
    learning_rate: float | None = option(None, "peak learning rate", 0, 1)
    batch_size: int = option(16, "texts per step on each process", 1)
    weight_decay: float = option(0.01, "AdamW's weight decay", 0)
    warmup: float = option(0.06, "share of the steps over which the rate rises", 0, 1)
    patience: int = option(4, "stop after this many validations with no gain", 1)
    max_steps: int | None = option(None, "train for at most this many steps", 1)
    precision: str = option("auto", "auto, no, bf16 or fp16; auto mixes precision where the hardware gains")
    seed: int = option(0, "seed of every random choice", 0, 2**31)

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, low, high = getattr(self, setting.name), setting.metadata["low"], setting.metadata["high"]
            if value is not None and low is not None and not low <= value <= (high or value):
                limits = f"at least {low}" if high is None else f"between {low} and {high}"
                raise UsageError(f"{setting.name.replace('_', '-')} must be {limits}, not {value}")
        if self.precision not in ("auto", "no", "bf16", "fp16"):
            raise UsageError(f"precision must be auto, no, bf16 or fp16, not {self.precision!r}")


@dataclass(frozen=True)
class TrainSettings(LoopSettings):
    """The settings of fine-tuning. The rate defaults to 5e-5, or 5e-4 with LoRA or a small encoder."""

    base: str = option("FacebookAI/xlm-roberta-base", "the encoder to start from: a Hub id or a folder")
    lora: bool = option(False, "train low-rank adapters in place of the encoder's weights")
    lora_rank: int = option(16, "rank of the adapters", 1)
    max_length: int = option(384, "the model's window in tokens; longer songs are read in pieces", 8)
    drop_repeats: bool = option(False, "remove repeated choruses, in training and in use")
    shorten_above: int = option(192, "train a song of more tokens than this without its repeated lines", 0)
    freeze: float = option(
        1 / 3, "share of a deep encoder's layers, from the bottom, to leave as they are", 0, 1
    )
    dropout: float = option(0.0, "dropout inside the encoder", 0, 0.9)
    head_dropout: float = option(0.0, "dropout before the classifier", 0, 0.9)
    lower_case: bool = option(True, "make the tokenizer ignore letter case")
    soft_targets: bool = option(True, "also learn each song's share of worship and its theme, where known")
    onnx: bool = option(False, "also save the model as ONNX, so that it runs without torch")


@dataclass(frozen=True)
class SmallModelSettings(LoopSettings):
    """The settings of a run that can start a small encoder from nothing."""

    batch_size: int = option(32, "texts per step on each process", 1)
    base: str | None = option(
        None, "the encoder to start from, a Hub id or a folder; by default, a new small one"
    )
    layers: int = option(3, "layers of a new encoder", 1)
    width: int = option(128, "hidden size of a new encoder", 8)
    vocabulary: int | None = option(
        None, "learn a vocabulary of this size; a new encoder's default is 12,000", 100
    )


@dataclass(frozen=True)
class PretrainSettings(SmallModelSettings):
    """The settings of pre-training. By default, 8 epochs at 2e-3, or for a deep encoder 1 at 5e-5."""

    block_length: int = option(96, "tokens per block of text", 8)
    mask_share: float = option(0.2, "share of the tokens to predict", 0.01, 0.9)


@dataclass(frozen=True)
class DistillSettings(SmallModelSettings):
    """The settings of distillation. By default, 3 epochs at 1e-3."""

    patience: int = option(20, "stop after this many validations with no gain", 1)
    teacher_songs: int | None = option(
        None, "have the teacher read only so many songs: the unlabelled first, then the most mixed", 1
    )
    variants: int = option(0, "new texts for the teacher to score, mixed from the songs: so many a song", 0)
    temperature: float = option(1.0, "divides the teacher's log-odds; above 1, its verdicts are softer", 0.1)
    song_repeats: int = option(
        1, "times that each labelled song comes in an epoch, against once a passage", 1
    )
    thinning: float = option(
        0.15, "share of each song's and passage's tokens left out, anew in each epoch", 0, 0.9
    )
    dropout: float = option(0.0, "dropout inside the encoder", 0, 0.9)


RECIPES: dict[str, dict[str, Any]] = {
    "default": {},
    # Veiga (2024), chapter 4
    "thesis": {
        "base": "neuralmind/bert-base-portuguese-cased",
        "learning_rate": 2e-5,
        "batch_size": 8,
        "epochs": 5,
        "weight_decay": 0.01,
        "head_dropout": 0.05,
        "warmup": 0.0,
        "drop_repeats": True,
        "max_length": 231,
        "freeze": 0.0,
        "dropout": 0.1,
        "lower_case": False,
        "soft_targets": False,
    },
}
