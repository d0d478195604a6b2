"""A teacher model's scores, kept on disk so that it reads each text once however many students learn from it."""

import hashlib
from collections.abc import Sequence
from itertools import batched
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from huggingface_hub import cached_assets_path
from safetensors.numpy import load_file, save_file
from tqdm import tqdm

from louvor.inference import torch_backend
from louvor.inference.model_files import ModelInfo, fingerprint
from louvor.storage import atomic_file

_TEXTS_PER_FILE = {"cpu": 2000, "gpu": 40_000}  # about what a kill may cost: a minute or less


def teacher_scores(
    accelerator: Accelerator, teacher: Path, texts: Sequence[str], cache: Path | None
) -> np.ndarray:
    """The teacher's row of scores for each cleaned text. Only checksums of the texts are stored."""
    folder = (cache or cached_assets_path("louvor", "teacher-scores")) / fingerprint(teacher)
    keys = [int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) for text in texts]
    known = _load(folder)
    missing = [(key, text) for key, text in dict(zip(keys, texts, strict=True)).items() if key not in known]
    accelerator.wait_for_everyone()
    if own := missing[accelerator.process_index :: accelerator.num_processes]:
        _score(accelerator, teacher, own, folder)
    accelerator.wait_for_everyone()
    known = _load(folder) if missing else known
    return np.array([known[key] for key in keys])


def _load(folder: Path) -> dict[int, np.ndarray]:
    files = (load_file(path) for path in sorted(folder.glob("[!.]*.safetensors")))
    return {
        key: row for file in files for key, row in zip(file["keys"].tolist(), file["scores"], strict=True)
    }


def _score(accelerator: Accelerator, teacher: Path, texts: list[tuple[int, str]], folder: Path) -> None:
    info = ModelInfo.read(teacher)
    heads, tokenizer = torch_backend.load(teacher, accelerator.device)
    if accelerator.mixed_precision == "bf16":
        heads.to(torch.bfloat16)
    reader = torch_backend.reader_of(heads, tokenizer, info.window)
    size = _TEXTS_PER_FILE["cpu" if accelerator.device.type == "cpu" else "gpu"]
    with tqdm(total=len(texts), desc="Teacher", unit="text", disable=not accelerator.is_main_process) as bar:
        for pairs in batched(texts, size, strict=False):
            keys, batch = zip(*pairs, strict=True)
            scores = reader.score(batch).astype(np.float32)
            with atomic_file(folder / f"{keys[0]:016x}.safetensors") as draft:
                save_file({"keys": np.array(keys, dtype=np.uint64), "scores": scores}, draft)
            bar.update(len(keys))
