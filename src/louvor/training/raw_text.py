"""Raw text for pre-training: read as a stream, cleaned, de-duplicated and kept on disk."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np

from louvor.corpus.entry import TRAIN, VALIDATION
from louvor.corpus.store import is_corpus, load_all
from louvor.errors import InputError
from louvor.songs.cleaning import clean
from louvor.songs.readers import read_songs
from louvor.songs.readers.encoding import encoding_of
from louvor.songs.text import plain

_ONE_HELD_OUT_IN = 50
_PARAGRAPH = 5000  # characters; a longer one is cut at the end of a line


class Documents:
    """The cleaned, distinct documents of some paths, in two files under `scratch`: train and validation."""

    def __init__(self, paths: Sequence[str | Path], scratch: Path) -> None:
        self._scratch = scratch
        self.counts = {TRAIN: 0, VALIDATION: 0, "duplicates": 0}
        known: set[bytes] = set()
        checksum = hashlib.sha256()
        with (scratch / TRAIN).open("w") as train, (scratch / VALIDATION).open("w") as validation:
            for raw, side in (document for path in paths for document in _documents(Path(path))):
                if not (text := clean(raw)):
                    continue
                key = hashlib.blake2b(plain(text).encode(), digest_size=8).digest()
                if key in known:
                    self.counts["duplicates"] += 1
                    continue
                known.add(key)
                checksum.update(key)
                side = side or (VALIDATION if len(known) % _ONE_HELD_OUT_IN == 2 else TRAIN)
                self.counts[side] += 1
                (train if side == TRAIN else validation).write(json.dumps(text) + "\n")
        self.digest = checksum.hexdigest()[:16]

    def texts(self, side: str) -> Iterator[str]:
        """The documents of one side."""
        with (self._scratch / side).open() as file:
            yield from map(json.loads, file)

    def blocks(self, side: str, tokenizer: Any, length: int) -> np.ndarray:
        """The side's tokens in rows of `length`, or one shorter row, mapped from disk."""
        path, texts = self._scratch / f"{side}.tokens", self.texts(side)
        with path.open("wb") as file:
            for batch in batched(texts, 1000, strict=False):
                encoded = tokenizer(list(batch), verbose=False, return_attention_mask=False)["input_ids"]
                file.write(np.concatenate(encoded).astype(np.int32).tobytes())
        if not path.stat().st_size:
            raise InputError("there is too little text to train on and to hold some out")
        tokens = np.memmap(path, dtype=np.int32, mode="r")
        length = min(length, len(tokens))
        return tokens[: len(tokens) // length * length].reshape(-1, length)


def _documents(path: Path) -> Iterable[tuple[str, str | None]]:
    """Each document with its side, where that is fixed. A corpus's test side is never read."""
    if is_corpus(path):
        return ((song.text, song.split) for song in load_all(path) if song.split in (TRAIN, VALIDATION))
    if path.is_file() and path.suffix.lower() == ".txt":
        return ((paragraph, None) for paragraph in _paragraphs(path))
    return ((song.text, None) for song in read_songs([path]))


def _paragraphs(path: Path) -> Iterator[str]:
    paragraph = ""
    with path.open("rb") as raw:
        try:
            encoding = encoding_of(raw)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
    with path.open(
        encoding=encoding, errors="replace"
    ) as file:  # one bad byte must not end a pass over gigabytes
        while line := file.readline(_PARAGRAPH):
            paragraph += line
            if not line.strip() or len(paragraph) > _PARAGRAPH:
                yield paragraph
                paragraph = ""
    yield paragraph
