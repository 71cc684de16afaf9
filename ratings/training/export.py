"""A trained network as int8 ONNX."""

import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from ratings.reading.shipped import PAIR_HEAD_FILE, TAGGER_FILE
from ratings.reading.vectors import VECTOR_WIDTH
from ratings.training.network import Network

# Small tables and last layers, which cost little as they are and would lose the most by rounding.
KEPT_EXACT = [
    "/encoder/positions/Gather",
    "/encoder/shapes/Gather",
    "/placements/Gather",
    "/scores/Gemm_MatMul",
]


class _OnePassage(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.encoder, self.scores = network.encoder, network.scores

    def forward(self, ids: Tensor, shapes: Tensor) -> tuple[Tensor, Tensor]:
        states = self.encoder(ids, shapes, torch.arange(ids.shape[1]))
        return states, self.scores(states)


def export_graphs(network: Network, folder: Path) -> None:
    def zeros(*shape: int) -> Tensor:
        return torch.zeros(shape, dtype=torch.int64)

    passage = {"ids": zeros(1, 9), "shapes": zeros(1, 9)}
    _export(_OnePassage(network.cpu()), passage, 1, ["states", "scores"], folder / TAGGER_FILE)
    spans = torch.tensor([[0, 1], [1, 2]])
    pairs = {
        "states": torch.zeros(9, VECTOR_WIDTH),
        "opinions": spans,
        "targets": spans.clone(),
        "pair_opinions": zeros(4),
        "pair_targets": zeros(4),
        "placements": zeros(4, 3),
    }
    _export(network.pair_head, pairs, 0, ["vectors", "scores", "links"], folder / PAIR_HEAD_FILE)


def _export(module: nn.Module, inputs: dict[str, Tensor], varying_axis: int, outputs: list[str], path: Path) -> None:
    axes = {name: {varying_axis: f"{name}_length"} for name in inputs} | {
        name: {0: f"{name}_length"} for name in outputs
    }
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    _quantize(path)


def _quantize(path: Path) -> None:
    """Seven bits for each weight, since processors without VNNI overflow on eight."""
    quantize_dynamic(
        path,
        path,
        ["MatMul", "Gather"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
        nodes_to_exclude=KEPT_EXACT,
    )
