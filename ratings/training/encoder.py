"""MiniLM's encoder, in the form that trains fastest on a processor and exports to a plain graph.

Unlike the one in `transformers`, it takes rows packed with several passages, and one extra embedding for what the
uncased tokenizer throws away: capitals and line breaks.
"""

from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 384
ATTENTION_HEADS = 12
VOCABULARY = 30522
SHAPES = 4
DROPOUT = 0.1
NORM_EPSILON = 1e-12


class Dropout(nn.Module):
    """Dropout that cuts its masks from one long random strip: drawing fresh ones took a tenth of each step."""

    strip: ClassVar[Tensor] = torch.empty(0)

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        size = states.numel()
        if len(Dropout.strip) < 2 * size:
            Dropout.strip = ((torch.rand(4 * size) >= DROPOUT) / (1 - DROPOUT)).bfloat16()
        start = int(torch.randint(len(Dropout.strip) - size, ()))
        return states * Dropout.strip[start : start + size].view_as(states)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(WIDTH, 3 * WIDTH)
        self.attended = nn.Linear(WIDTH, WIDTH)
        self.attended_norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.widen = nn.Linear(WIDTH, 4 * WIDTH)
        self.narrow = nn.Linear(4 * WIDTH, WIDTH)
        self.narrow_norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.dropout = Dropout()

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        rows = states.shape[0]
        projected = self.query_key_value(states).view(rows, -1, 3, ATTENTION_HEADS, WIDTH // ATTENTION_HEADS)
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind()
        # Written out, since torch's fused attention is three times slower than this on a processor.
        affinity = (query * (WIDTH // ATTENTION_HEADS) ** -0.5) @ key.transpose(-1, -2)
        attention = (affinity if mask is None else affinity + mask).softmax(-1)
        attended = (attention @ value).transpose(1, 2).reshape(rows, -1, WIDTH)
        states = self.attended_norm(states + self.dropout(self.attended(attended)))
        return self.narrow_norm(states + self.dropout(self.narrow(functional.gelu(self.widen(states)))))


class Encoder(nn.Module):
    def __init__(self, layers: int) -> None:
        super().__init__()
        self.tokens = nn.Embedding(VOCABULARY, WIDTH)
        self.positions = nn.Embedding(512, WIDTH)
        self.shapes = nn.Embedding(SHAPES, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.dropout = Dropout()
        self.layers = nn.ModuleList(Layer() for _ in range(layers))

    def forward(self, ids: Tensor, shapes: Tensor, positions: Tensor, mask: Tensor | None = None) -> Tensor:
        states = self.dropout(self.norm(self.tokens(ids) + self.shapes(shapes) + self.positions(positions)))
        for layer in self.layers:
            states = layer(states, mask)
        return states
