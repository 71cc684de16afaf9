"""The reader's parts: an encoder, scores for each token, and the pair head, which looks at the spans found."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ratings.reading.pairs import PLACEMENTS
from ratings.reading.scores import ASPECTS, LINK
from ratings.reading.vectors import VECTOR_WIDTH as WIDTH
from ratings.training.batches import ENCODER_INPUTS, PAIR_INPUTS, ROW_LENGTH
from ratings.training.encoder import Architecture, Encoder
from ratings.training.hardware import Batch, low_precision

LINK_WIDTH = 64


class PairHead(nn.Module):
    def __init__(self, aspects: int, dropout: float) -> None:
        super().__init__()
        self.opinion = nn.Linear(3 * WIDTH, WIDTH + LINK_WIDTH)
        self.target = nn.Linear(3 * WIDTH, WIDTH + LINK_WIDTH)
        self.placements = nn.Embedding(PLACEMENTS, WIDTH)
        self.dropout = nn.Dropout(dropout)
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
        opinion = self.opinion(self.dropout(_describe(states, opinions))).index_select(0, pair_opinions)
        target = self.target(self.dropout(_describe(states, targets))).index_select(0, pair_targets)
        vectors = functional.gelu(opinion[:, :WIDTH] + target[:, :WIDTH] + self.placements(placements).sum(1))
        scores = self.scores(self.dropout(vectors))
        affinity = (opinion[:, WIDTH:] * target[:, WIDTH:]).sum(1) * LINK_WIDTH**-0.5
        return vectors, scores, scores[:, LINK] + affinity


class Network(nn.Module):
    def __init__(self, aspects: int, architecture: Architecture) -> None:
        super().__init__()
        self.encoder = Encoder(architecture)
        self.dropout = nn.Dropout(architecture.dropout)
        self.scores = nn.Linear(WIDTH, ASPECTS.start + aspects)
        self.pair_head = PairHead(aspects, architecture.dropout)
        # Hardly any token speaks of a given aspect; starting from that spares the encoder a jolt in the first steps.
        nn.init.constant_(self.scores.bias[ASPECTS], -6.5)

    def tag(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each token's state and its scores."""
        with low_precision():
            states = self._states(batch)
            return states, self.scores(self.dropout(states)).float()

    def judge(self, states: Tensor, pairs: Batch) -> tuple[Tensor, Tensor]:
        """Each pair's scores, and the log odds of its link."""
        with low_precision():
            _, scores, links = self.pair_head(states, *(pairs[name] for name in PAIR_INPUTS))
        return scores.float(), links.float()

    def _states(self, batch: Batch) -> Tensor:
        return self.encoder(*(batch[name].view(-1, ROW_LENGTH) for name in ENCODER_INPUTS))


class Teacher(Network):
    """Its encoder is wider and has a vocabulary of its own, but it answers for the reader's tokens, at their width."""

    def __init__(self, aspects: int, architecture: Architecture) -> None:
        super().__init__(aspects, architecture)
        self.narrow = nn.Sequential(nn.Linear(2 * architecture.width, WIDTH), nn.LayerNorm(WIDTH))

    def _states(self, batch: Batch) -> Tensor:
        states = self.encoder(*(batch[f"teacher_{name}"].view(-1, ROW_LENGTH) for name in ENCODER_INPUTS))
        ends = [states.index_select(0, batch[name]) for name in ("first_pieces", "last_pieces")]
        return self.narrow(self.dropout(torch.cat(ends, 1)))


def within(ranges: Tensor, length: int) -> Tensor:
    """For each range, 1 for the tokens in it and 0 for the others."""
    numbers = torch.arange(length, device=ranges.device)
    return ((numbers >= ranges[:, :1]) & (numbers < ranges[:, 1:])).float()


def _describe(states: Tensor, spans: Tensor) -> Tensor:
    sums = within(spans, states.shape[0]) @ states
    means = sums.to(states.dtype) / (spans[:, 1:] - spans[:, :1])
    return torch.cat([states.index_select(0, spans[:, 0]), states.index_select(0, spans[:, 1] - 1), means], 1)
