"""Loading a pretrained encoder and making it ready to fine-tune."""

from collections.abc import Sequence
from typing import Any

import torch
from tokenizers import Tokenizer, normalizers
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    PreTrainedTokenizerFast,
)

from louvor.inference.torch_backend import layers_of, loading, longest_input
from louvor.songs.labels import LABELS
from louvor.training.settings import TrainSettings

DEEP = 6  # layers; a shallower encoder has none to spare for freezing, and needs a higher rate
DROPOUTS = ("hidden_dropout_prob", "attention_probs_dropout_prob", "dropout", "attention_dropout")
_HEAD_DROPOUTS = ("classifier_dropout", "classifier_dropout_prob", "seq_classif_dropout", "cls_dropout")


def label_config(labels: Sequence[str] = LABELS) -> dict[str, Any]:
    """What a model's configuration says of its outputs."""
    return {"id2label": dict(enumerate(labels)), "label2id": {name: i for i, name in enumerate(labels)}}


def load(settings: TrainSettings, labels: Sequence[str] = LABELS) -> tuple[Any, Any]:
    """The base model with a head for `labels`, and its tokenizer."""
    with loading(settings.base):
        config = AutoConfig.from_pretrained(settings.base, trust_remote_code=False, **label_config(labels))
        config.problem_type = "single_label_classification"
        for names, value in ((DROPOUTS, settings.dropout), (_HEAD_DROPOUTS, settings.head_dropout)):
            config.update({name: value for name in names if hasattr(config, name)})
        tokenizer = AutoTokenizer.from_pretrained(settings.base, trust_remote_code=False)
        model = AutoModelForSequenceClassification.from_pretrained(
            settings.base,
            config=config,
            dtype=torch.float32,
            ignore_mismatched_sizes=True,
            trust_remote_code=False,
            # On a CPU the fused attention kernel's backward pass is the slower one.
            attn_implementation=None if torch.accelerator.is_available() else "eager",
        )
    window = min(settings.max_length, longest_input(config, tokenizer))
    return model, _normalizing(tokenizer, settings.lower_case, window)


def _normalizing(tokenizer: Any, lower_case: bool, window: int) -> Any:
    """The tokenizer made blind to the encoding of accents, and to case if asked.

    It is given the generic class, since a model's own class would undo the change on loading.
    """
    core = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    own = core.normalizer or normalizers.Sequence([])
    if own.normalize_str("é") != own.normalize_str("E\u0301" if lower_case else "e\u0301"):
        core.normalizer = normalizers.Sequence(
            [normalizers.NFC(), *[normalizers.Lowercase()] * lower_case, own]
        )
    return PreTrainedTokenizerFast(
        tokenizer_object=core,
        model_max_length=window,
        model_input_names=["input_ids", "attention_mask"],
        **tokenizer.special_tokens_map,
    )


def is_deep(model: Any) -> bool:
    """Whether the encoder is of the size that usual fine-tuning advice is for."""
    return model.config.num_hidden_layers >= DEEP


def usual_rate(model: Any, settings: TrainSettings) -> float:
    """The learning rate for a run that names none."""
    return 5e-5 if is_deep(model) and not settings.lora else 5e-4


def adapt(model: Any, settings: TrainSettings) -> Any:
    """Choose what trains: the upper layers, or LoRA adapters on them. The head always does."""
    frozen = []
    if is_deep(model) and settings.freeze:
        layers = layers_of(model)
        frozen = [getattr(model.base_model, "embeddings", model.get_input_embeddings())]
        frozen += layers[: round(len(layers) * settings.freeze)]
    for part in frozen:
        part.requires_grad_(False)
    if not settings.lora:
        return model

    from peft import LoraConfig, get_peft_model

    # The whole head goes into the adapter, or a reloaded one would get a random head. The pooler is part
    # of it: a checkpoint from masked-word training has none.
    head = {name: part for name, part in model.named_children() if part is not model.base_model}
    head |= {name: part for name, part in model.base_model.named_children() if name == "pooler"}
    in_head = {layer for part in head.values() for layer in part.modules()}
    lora = LoraConfig(
        r=settings.lora_rank,
        lora_alpha=2 * settings.lora_rank,
        task_type="SEQ_CLS",
        target_modules=[
            name
            for name, layer in model.named_modules()
            if isinstance(layer, torch.nn.Linear) and layer not in in_head and layer.weight.requires_grad
        ],
        modules_to_save=[name for name, part in head.items() if list(part.parameters())],
    )
    return get_peft_model(model, lora)
