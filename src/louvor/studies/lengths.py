"""How many tokens a corpus's songs have, which says how long a window a model needs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from louvor.corpus.store import load_all
from louvor.errors import InputError, first_line
from louvor.songs.cleaning import clean
from louvor.studies.experiments.plots import plot_lengths
from louvor.studies.experiments.report import Report, table

_PERCENTILES = {"median": 50, "75%": 75, "90%": 90, "99%": 99, "longest": 100}
_AT_ONCE = 2000


def lengths(corpus: Path, model: str, name: str, windows: Sequence[int]) -> Report:
    """The lengths of all the songs, in the tokens of `model`, with and without their repeated choruses."""
    texts, tokenizer = [song.text for song in load_all(corpus)], _tokenizer(model)
    counts = {
        "as sung": _count(tokenizer, texts),
        "without repeats": _count(tokenizer, [clean(text, drop_repeats=True) for text in texts]),
    }
    facts: dict[str, dict[str, Any]] = {
        form: {
            "tokens": {key: int(np.percentile(tokens, rank)) for key, rank in _PERCENTILES.items()},
            "fit": {window: float(np.mean(tokens <= window)) for window in windows},
        }
        for form, tokens in counts.items()
    }
    rows = [
        {
            "songs": form,
            **found["tokens"],
            **{f"fit {w}": f"{share:.1%}" for w, share in found["fit"].items()},
        }
        for form, found in facts.items()
    ]
    return Report(
        "lengths",
        f"The lengths of {len(texts):,} songs, in the tokens of {name}.",
        facts={"songs": len(texts), "lengths": facts},
        tables=[table(rows)],
        plots={"lengths": partial(plot_lengths, lengths=counts, marks=windows)},
    )


def _tokenizer(model: str) -> Tokenizer:
    local = Path(model, "tokenizer.json")
    try:
        tokenizer = (
            Tokenizer.from_file(str(local)) if local.parent.is_dir() else Tokenizer.from_pretrained(model)
        )
    except Exception as error:  # the library raises bare exceptions
        raise InputError(f"could not load the tokenizer of {model}: {first_line(error)}") from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def _count(tokenizer: Tokenizer, texts: list[str]) -> np.ndarray:
    batches = (texts[start : start + _AT_ONCE] for start in range(0, len(texts), _AT_ONCE))
    return np.array([len(found) for batch in batches for found in tokenizer.encode_batch_fast(batch)])
