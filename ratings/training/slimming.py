"""A trained network cut down, so that it reads faster and has little to learn again."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from ratings.training.corpus import ASPECTS
from ratings.training.hardware import DEVICE, Batch
from ratings.training.network import Network

# As a share of a unit's mean square. It keeps the fit solvable where a unit never fires.
RIDGE = 1e-3


def slimmed(network: Network, units: int, batches: Sequence[Batch]) -> Network:
    """Each feed-forward block keeps that many units, with ReLU for the dearer GELU, and is refitted on the batches."""
    architecture = replace(network.encoder.architecture, inner_width=units, activation="relu", dropout=0)
    with DEVICE:
        slim = Network(len(ASPECTS), architecture)
    slim.load_state_dict({name: part for name, part in network.state_dict().items() if not _is_cut(name)}, strict=False)
    for old, new in zip(network.eval().encoder.layers, slim.eval().encoder.layers, strict=True):
        # Later layers make no difference here, and earlier ones are already refitted.
        with torch.no_grad():
            inner = old.widen(_inputs_of(new.widen, slim, batches))
            outputs = old.narrow(old.activation(inner))
        kept, weights = _refit(functional.pad(inner.relu(), (0, 1), value=1), outputs, units)
        new.widen.load_state_dict({"weight": old.widen.weight[kept], "bias": old.widen.bias[kept]})
        new.narrow.load_state_dict({"weight": weights[:-1].T, "bias": weights[-1]})
    return slim


def _is_cut(name: str) -> bool:
    return ".widen." in name or ".narrow." in name


def _inputs_of(module: nn.Module, network: Network, batches: Sequence[Batch]) -> Tensor:
    """One row for each token that is not padding."""
    seen = []
    with module.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0].flatten(0, 1).float())):
        for batch in batches:
            network.tag(batch)
    return torch.cat(seen)[torch.cat([batch["owners"] for batch in batches]) > 0]


def _refit(inputs: Tensor, outputs: Tensor, units: int) -> tuple[Tensor, Tensor]:
    """The units to keep, and least-squares weights for them and for the last input, which is constant.

    Units go one at a time, each the one that the rest can best stand in for ("Optimal Brain Surgeon").
    """
    gram = (inputs.T @ inputs).double()
    gram.diagonal().add_(RIDGE * gram.diagonal().mean())
    inverse = gram.inverse().contiguous()
    weights = inverse @ (inputs.T @ outputs).double()
    kept = torch.ones(len(gram), dtype=torch.bool, device=DEVICE)
    for _ in range(len(gram) - 1 - units):
        losses = torch.where(kept, weights.square().sum(1) / inverse.diagonal(), torch.inf)
        unit = losses[:-1].argmin()
        shares = inverse[:, unit] / inverse[unit, unit]
        weights.addr_(shares, -weights[unit])
        inverse.addr_(shares, -inverse[unit])
        kept[unit] = False
    return kept[:-1], weights[kept]
