"""The reader's two parts: the tagger, which reads a passage, and the pair head, which looks at the spans found."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ratings.reading.pairs import PLACEMENTS
from ratings.reading.scores import ASPECTS, LINK
from ratings.training.encoder import WIDTH, Dropout, Encoder

LINK_WIDTH = 64


class Tagger(nn.Module):
    def __init__(self, aspects: int, layers: int) -> None:
        super().__init__()
        self.encoder = Encoder(layers)
        self.dropout = Dropout()
        self.scores = nn.Linear(WIDTH, ASPECTS.start + aspects)
        # Hardly any token speaks of a given aspect; starting from that spares the encoder a jolt in the first steps.
        nn.init.constant_(self.scores.bias[ASPECTS], -6.5)

    def forward(
        self, ids: Tensor, shapes: Tensor, positions: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Each token's state and its scores, with the rows laid end to end."""
        states = self.encoder(ids, shapes, positions, mask).reshape(-1, WIDTH)
        return states, self.scores(self.dropout(states))


class PairHead(nn.Module):
    def __init__(self, aspects: int) -> None:
        super().__init__()
        self.opinion = nn.Linear(3 * WIDTH, WIDTH + LINK_WIDTH)
        self.target = nn.Linear(3 * WIDTH, WIDTH + LINK_WIDTH)
        self.placements = nn.Embedding(PLACEMENTS, WIDTH)
        self.dropout = Dropout()
        self.scores = nn.Linear(WIDTH, ASPECTS.start + aspects)
        nn.init.normal_(self.placements.weight, std=0.1)

    def forward(
        self,
        states: Tensor,
        opinions: Tensor,
        targets: Tensor,
        pair_opinions: Tensor,
        pair_targets: Tensor,
        placements: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """For each pair its vector, its scores, and how well the opinion and the target answer each other."""
        opinion = self.opinion(self.dropout(_describe(states, opinions)))[pair_opinions]
        target = self.target(self.dropout(_describe(states, targets)))[pair_targets]
        vectors = functional.gelu(opinion[:, :WIDTH] + target[:, :WIDTH] + self.placements(placements).sum(1))
        scores = self.scores(self.dropout(vectors))
        affinity = (opinion[:, WIDTH:] * target[:, WIDTH:]).sum(1) * LINK_WIDTH**-0.5
        return vectors, scores, scores[:, LINK] + affinity


class Network(nn.Module):
    def __init__(self, aspects: int, layers: int) -> None:
        super().__init__()
        self.tagger = Tagger(aspects, layers)
        self.pair_head = PairHead(aspects)


def within(ranges: Tensor, length: int) -> Tensor:
    """For each range, 1 for the tokens in it and 0 for the others."""
    numbers = torch.arange(length)
    return ((numbers >= ranges[:, :1]) & (numbers < ranges[:, 1:])).float()


def _describe(states: Tensor, spans: Tensor) -> Tensor:
    inside = within(spans, states.shape[0])
    means = (inside / inside.sum(1, keepdim=True)) @ states
    return torch.cat([states[spans[:, 0]], states[spans[:, 1] - 1], means.to(states.dtype)], 1)
