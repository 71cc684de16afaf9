"""The training loop."""

from collections.abc import Iterator, Mapping
from copy import deepcopy

import torch
from torch import Tensor, nn

HEAD_RATE = 6e-4
LOWEST_SHARE = 0.43
WEIGHT_DECAY = 0.05
WARM_UP = 0.06
AVERAGED_STEPS = 400
AVERAGE_EVERY = 8


class Fitter:
    """Trains a network with an `encoder`. Keeps the moving average of its weights, which beats any one step's."""

    def __init__(self, network: nn.Module, learning_rate: float) -> None:
        self.parameters = list(network.parameters())
        self.average = deepcopy(network)
        self.average.eval().requires_grad_(False)
        self.optimizer = torch.optim.AdamW(
            _parameter_groups(network, learning_rate), betas=(0.9, 0.98), eps=1e-8, fused=True
        )
        self.steps = 0

    def step(self, losses: Mapping[str, Tensor], done: float) -> None:
        """Learn from one batch's losses. `done` is the share of all training that this step completes."""
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * min(done / WARM_UP, (1.02 - done) / (1 - WARM_UP))
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(self.parameters, 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.steps += 1
        if self.steps % AVERAGE_EVERY == 0:
            self._update_average()

    def _update_average(self) -> None:
        share = min(1.0, AVERAGE_EVERY / min(AVERAGED_STEPS, self.steps / 10))
        for average, current in zip(self.average.parameters(), self.parameters, strict=True):
            average.lerp_(current.detach(), share)


def _parameter_groups(network: nn.Module, top_rate: float) -> Iterator[dict[str, object]]:
    """Lower layers know the most general things, and learn the slowest."""
    encoder = network.encoder
    depths = [[encoder.tokens, encoder.positions, encoder.norm], *([layer] for layer in encoder.layers)]
    rates = [
        (modules, top_rate * LOWEST_SHARE ** (height / len(encoder.layers)))
        for height, modules in enumerate(reversed(depths))
    ]
    rates.append(([encoder.shapes], top_rate))
    rates.append(([head for head in network.children() if head is not encoder], HEAD_RATE))
    for modules, rate in rates:
        parameters = [parameter for module in modules for parameter in module.parameters()]
        yield {"params": [p for p in parameters if p.dim() > 1], "peak": rate, "weight_decay": WEIGHT_DECAY}
        yield {"params": [p for p in parameters if p.dim() == 1], "peak": rate, "weight_decay": 0.0}
