"""RoBERTa's own skill, guessing hidden words. Practising it on reviews readies the teacher, and it can reword them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ratings.training.base_model import BaseModel, load_pretrained
from ratings.training.batches import ENCODER_INPUTS, ROW_LENGTH
from ratings.training.encoder import Encoder
from ratings.training.hardware import Batch, low_precision

HIDDEN_SHARE = 0.25
# The opening, padding, closing and unknown tokens come first in the vocabulary.
SPECIAL_TOKENS = 4


class Guesser(nn.Module):
    def __init__(self, base: BaseModel) -> None:
        super().__init__()
        self.encoder = Encoder(base.architecture)
        load_pretrained(self.encoder, base)
        width = base.architecture.width
        self.dense, self.layer_norm = nn.Linear(width, width), nn.LayerNorm(width)
        self.bias = nn.Parameter(torch.zeros(base.architecture.vocabulary))
        head = {name.removeprefix("lm_head."): part for name, part in base.weights().items() if "lm_head" in name}
        self.load_state_dict(head, strict=False)
        for part in (self.dense, self.layer_norm, self.bias):
            part.requires_grad_(False)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        hidden, scores = self._guess(batch)
        return {"hidden words": functional.cross_entropy(scores, batch["teacher_ids"][hidden], reduction="sum")}

    def reword(self, batch: Batch) -> list[list[int]]:
        """The pieces of each passage, with some drawn anew. The meaning may change, so its labels would not hold."""
        with torch.no_grad():
            hidden, scores = self._guess(batch)
        ids = batch["teacher_ids"].masked_scatter(hidden, scores.softmax(1).multinomial(1))
        owners = batch["teacher_owners"]
        lengths = owners[owners > 0].unique_consecutive(return_counts=True)[1]
        return [passage.tolist() for passage in ids[owners > 0].cpu().split(lengths.tolist())]

    def _guess(self, batch: Batch) -> tuple[Tensor, Tensor]:
        ids, shapes, positions, owners = (batch[f"teacher_{name}"].view(-1, ROW_LENGTH) for name in ENCODER_INPUTS)
        hidden = (torch.rand(ids.shape, device=ids.device) < HIDDEN_SHARE) & (ids >= SPECIAL_TOKENS)
        masked = ids.masked_fill(hidden, self.encoder.architecture.mask_token)
        with low_precision():
            # The shapes would give the hidden words' capitals away.
            states = self.encoder(masked, torch.zeros_like(shapes), positions, owners)[hidden.flatten()]
            guesses = self.layer_norm(functional.gelu(self.dense(states)))
            return hidden.flatten(), functional.linear(guesses, self.encoder.tokens.weight, self.bias).float()
