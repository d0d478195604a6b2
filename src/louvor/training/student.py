"""A new small encoder and its tokenizer, from stock transformers classes."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import Any

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
from transformers import DebertaV2Config, PreTrainedTokenizerFast

VOCABULARY = 12_000
WINDOW = 3072  # tokens: past the longest real song, yet short enough for attention's memory
_SPECIAL = {
    "pad_token": "[PAD]",
    "unk_token": "[UNK]",
    "cls_token": "[CLS]",
    "sep_token": "[SEP]",
    "mask_token": "[MASK]",
}
_HEAD_WIDTH = 32


def learn_tokenizer(texts: Iterable[str], size: int) -> Any:
    """A WordPiece tokenizer that sees only letters: case, accents, punctuation and line breaks can't move a score."""
    core = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    core.normalizer = normalizers.BertNormalizer(clean_text=False, handle_chinese_chars=False)
    core.pre_tokenizer = pre_tokenizers.Split(Regex("[a-z]+"), "removed", invert=True)
    # Left to itself the trainer numbers the letters in a random order, and no two runs would agree.
    first = [*_SPECIAL.values(), *ascii_lowercase, *(f"##{letter}" for letter in ascii_lowercase)]
    core.train_from_iterator(
        texts, trainers.WordPieceTrainer(vocab_size=size, special_tokens=first, show_progress=False)
    )

    learned = Tokenizer(models.WordPiece(core.get_vocab(), unk_token="[UNK]"))
    learned.normalizer, learned.pre_tokenizer, learned.decoder = (
        core.normalizer,
        core.pre_tokenizer,
        decoders.WordPiece(),
    )
    ends = [(token, learned.token_to_id(token)) for token in ("[CLS]", "[SEP]")]
    learned.post_processor = processors.TemplateProcessing(single="[CLS] $A [SEP]", special_tokens=ends)
    return PreTrainedTokenizerFast(
        tokenizer_object=learned,
        model_max_length=WINDOW,
        model_input_names=["input_ids", "attention_mask"],
        **_SPECIAL,
    )


def small_config(vocabulary: int, layers: int, width: int) -> Any:
    """A DeBERTa-v2 that learns word order from its convolution. With no position table, no song is too long for it."""
    return DebertaV2Config(
        vocab_size=vocabulary,
        hidden_size=width,
        pooler_hidden_size=width,
        intermediate_size=2 * width,
        num_hidden_layers=layers,
        num_attention_heads=next(n for n in range(max(1, width // _HEAD_WIDTH), 0, -1) if width % n == 0),
        conv_kernel_size=5,
        conv_act="gelu",
        position_biased_input=False,
        max_position_embeddings=WINDOW,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
