"""Running a model's ONNX form, with no torch."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from louvor.errors import InputError, first_line
from louvor.inference.model_files import ONNX, ModelInfo
from louvor.inference.reading import Reader

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_THREADS = min(_CORES, 8)  # more would only wait on Python's cleaning
_SLOWER_FUSED = ["SkipLayerNormFusion"]  # on a CPU, the fused kernel is several times slower than its parts


def open_reader(folder: Path, info: ModelInfo) -> Reader:
    """A reader over the ONNX model in `folder`.

    Each text runs alone, on one thread. So nothing is padded, and the int8 scales, which are taken
    from the input, can't make a score depend on its batch.
    """
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every length of song
    try:
        session = onnxruntime.InferenceSession(
            folder / ONNX, options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOWER_FUSED
        )
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # both libraries raise bare exceptions
        raise InputError(f"could not load the model {folder}: {first_line(error)}") from error

    def run(tokens: Sequence[int]) -> np.ndarray:
        return session.run(["scores"], {"input_ids": np.array([tokens], dtype=np.int64)})[0]

    def score(pieces: Sequence[Sequence[int]]) -> np.ndarray:
        if len(pieces) == 1:
            return run(pieces[0])
        with ThreadPoolExecutor(_THREADS) as pool:
            return np.concatenate(list(pool.map(run, pieces)))

    return Reader(tokenizer, info.window or 512, score)
