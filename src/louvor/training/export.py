"""Saving a classifier as ONNX, for the install that has no torch."""

import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from louvor.inference.model_files import ONNX
from louvor.inference.torch_backend import Heads


class _LeanGraph(TorchFunctionMode):
    """Traces a DeBERTa to the same function in a faster graph."""

    def __torch_function__(
        self, function: Callable[..., Any], _types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if function in (torch.Tensor.masked_fill, torch.Tensor.masked_fill_):
            return args[0]  # a text that runs alone has no padding to mask
        if function is torch.conv1d and args[-1] == 1:
            return _convolve(*args[:3])
        return function(*args, **kwargs or {})


def _convolve(states: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
    """A length-keeping convolution as one matrix product, which int8 speeds up."""
    size = int(weight.shape[2])
    rows = torch.nn.functional.pad(states.transpose(1, 2), (0, 0, size // 2, size // 2))
    windows = torch.cat([rows[:, shift : shift - size + 1 or None] for shift in range(size)], dim=2)
    matrix = torch.from_numpy(weight.detach().numpy().transpose(2, 1, 0).reshape(-1, int(weight.shape[0])))
    return (windows @ matrix + bias).transpose(1, 2)


class _OneText(torch.nn.Module):
    def __init__(self, heads: Heads) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        if self.heads.model.config.model_type != "deberta-v2":
            return self.heads(input_ids, torch.ones_like(input_ids))
        with _LeanGraph():
            return self.heads(input_ids, torch.ones(1, 1, dtype=torch.long))


def export_onnx(heads: Heads, folder: Path, int8: bool = False) -> None:
    """Write `heads` as a graph from one text's `input_ids` to its `scores`."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch, warnings.catch_warnings(action="ignore"):
        graph = Path(scratch) / ONNX if int8 else folder / ONNX
        torch.onnx.export(
            _OneText(heads).cpu().eval(),
            (torch.full((1, 8), 5),),
            graph,
            input_names=["input_ids"],
            output_names=["scores"],
            dynamic_axes={"input_ids": {1: "tokens"}},
            dynamo=False,
            opset_version=20,
        )
        if int8:
            _quantize(graph, folder / ONNX)


def _quantize(source: Path, target: Path) -> None:
    from onnxruntime.quantization import quant_pre_process, quantize_dynamic

    quant_pre_process(source, source, skip_symbolic_shape=True)
    # Seven-bit weights: processors without VNNI overflow on eight, and would give other scores.
    quantize_dynamic(source, target, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
