"""The encoder of BERT, MiniLM and RoBERTa, in a form that trains fast and exports to a plain graph.

Unlike the one in `transformers`, it takes rows packed with several passages, and one extra embedding for capitals and
the starts of sentences.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

SHAPES = 4
POSITIONS = 256
MASKED_SHARE = 0.04


@dataclass(frozen=True, slots=True)
class Architecture:
    layers: int
    width: int
    inner_width: int
    heads: int
    vocabulary: int
    mask_token: int
    norm_epsilon: float
    activation: str = "gelu"
    dropout: float = 0.1


class Layer(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        width = architecture.width
        self.heads, self.head_width = architecture.heads, width // architecture.heads
        self.query_key_value = nn.Linear(width, 3 * width)
        self.attended = nn.Linear(width, width)
        self.attended_norm = nn.LayerNorm(width, architecture.norm_epsilon)
        self.widen = nn.Linear(width, architecture.inner_width)
        self.activation = getattr(functional, architecture.activation)
        self.narrow = nn.Linear(architecture.inner_width, width)
        self.narrow_norm = nn.LayerNorm(width, architecture.norm_epsilon)
        self.dropout = nn.Dropout(architecture.dropout)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        rows = states.shape[0]
        projected = self.query_key_value(states).view(rows, -1, 3, self.heads, self.head_width)
        attended = self._attend(*projected.permute(2, 0, 3, 1, 4).unbind(), mask=mask)
        attended = attended.transpose(1, 2).reshape(rows, -1, self.heads * self.head_width)
        states = self.attended_norm(states + self.dropout(self.attended(attended)))
        return self.narrow_norm(states + self.dropout(self.narrow(self.activation(self.widen(states)))))

    def _attend(self, query: Tensor, key: Tensor, value: Tensor, *, mask: Tensor | None) -> Tensor:
        if query.is_cuda:
            return functional.scaled_dot_product_attention(query, key, value, mask)
        # Written out, since torch's fused attention is three times slower than this on a processor.
        affinity = (query * self.head_width**-0.5) @ key.transpose(-1, -2)
        return (affinity if mask is None else affinity + mask).softmax(-1) @ value


class Encoder(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        self.tokens = nn.Embedding(architecture.vocabulary, architecture.width)
        self.positions = nn.Embedding(POSITIONS, architecture.width)
        self.shapes = nn.Embedding(SHAPES, architecture.width)
        self.norm = nn.LayerNorm(architecture.width, architecture.norm_epsilon)
        self.dropout = nn.Dropout(architecture.dropout)
        self.layers = nn.ModuleList(Layer(architecture) for _ in range(architecture.layers))

    def forward(self, ids: Tensor, shapes: Tensor, positions: Tensor, owners: Tensor | None = None) -> Tensor:
        """Each token's state, with the rows laid end to end. A token attends only to those with the same owner."""
        mask = None
        if owners is not None:
            mask = torch.where(owners[:, None, :, None] == owners[:, None, None, :], 0.0, -1e4).bfloat16()
        if self.training:
            hidden = (torch.rand(ids.shape, device=ids.device) < MASKED_SHARE) & (positions > 0)
            ids = ids.masked_fill(hidden, self.architecture.mask_token)
        states = self.dropout(self.norm(self.tokens(ids) + self.shapes(shapes) + self.positions(positions)))
        for layer in self.layers:
            states = layer(states, mask)
        return states.reshape(-1, self.architecture.width)
