"""A trained reader as a network again, so that it can learn more."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray

from ratings.reading.shipped import PAIR_HEAD_FILE, TAGGER_FILE
from ratings.training.base_model import SMALL
from ratings.training.corpus import ASPECTS
from ratings.training.hardware import DEVICE
from ratings.training.network import Network


def restored(folder: Path) -> Network:
    """The reverse of `export_graphs`, but for what rounding lost."""
    tagger, pair_head = (onnx.load(folder / name).graph for name in (TAGGER_FILE, PAIR_HEAD_FILE))
    weights = _weights(tagger) | {f"pair_head.{name}": part for name, part in _weights(pair_head).items()}
    inner_widths = [len(part) for name, part in weights.items() if name.endswith("widen.bias")]
    activation = "relu" if any(node.op_type == "Relu" for node in tagger.node) else "gelu"
    shape = replace(SMALL.architecture, layers=len(inner_widths), inner_width=inner_widths[0], activation=activation)
    with DEVICE:
        network = Network(len(ASPECTS), shape)
    # A graph may hold more positions than a passage can reach.
    state = {name: torch.tensor(weights[name][: len(part)]) for name, part in network.state_dict().items()}
    network.load_state_dict(state)
    return network


def _weights(graph: onnx.GraphProto) -> dict[str, NDArray[np.float32]]:
    """By their names in the network. Export renames matrices, but names each node after its module."""
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}

    def exact(name: str) -> NDArray[np.float32]:
        stem = name.removesuffix("_quantized")
        steps = stored[name].astype(np.float32) - stored.get(f"{stem}_zero_point", 0)
        return np.asarray(steps * stored.get(f"{stem}_scale", 1), np.float32)

    weights = dict(stored)
    for node in graph.node:
        weight = ".".join([*node.name.split("/")[1:-1], "weight"])
        if node.op_type == "Gather" and node.input[0] in stored:
            weights[weight] = exact(node.input[0])
        elif node.op_type in ("MatMul", "MatMulInteger") and node.input[1] in stored:
            weights[weight] = exact(node.input[1]).T
    return {name.removeprefix("tagger."): part for name, part in weights.items()}
