"""Teaching the slim network to answer as the whole one does, on reviews that nobody has labelled."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ratings.reading.pairs import NO_TARGET, place_pairs
from ratings.reading.scores import ASPECTS, IMPLICIT, OPINION_TAGS, SENTIMENTS, TARGET_TAGS
from ratings.reading.spans import find_spans
from ratings.training.batches import PAIR_INPUTS
from ratings.training.hardware import Batch, on_device
from ratings.training.losses import TAG_WEIGHT
from ratings.training.network import Network, within

STATE_WEIGHT = 0.5


def distillation_losses(student: Network, teacher: Network, batch: Batch) -> dict[str, Tensor]:
    """The losses of `losses.py`, with the teacher's chances for labels."""
    with torch.no_grad():
        taught_states, taught = teacher.tag(batch)
        pairs = _pairs(taught, batch)
        judged = teacher.judge(taught_states, pairs) if pairs else None
    states, scores = student.tag(batch)
    in_text = batch["tag_weights"]
    targets, opinions = (_surprise(scores[:, tags], taught[:, tags]) for tags in (TARGET_TAGS, OPINION_TAGS))
    losses = {
        "tags": TAG_WEIGHT * (2 * targets + opinions) @ in_text,
        "states": STATE_WEIGHT * (states.float() - taught_states).square().mean(1) @ in_text,
        "sentences": _sentence_loss(scores, taught, within(batch["sentences"], len(scores))),
    }
    if judged:
        losses |= _pair_losses(*student.judge(states, pairs), *judged, pairs["pair_opinions"])
    return {f"taught {name}": loss for name, loss in losses.items()}


def _pairs(taught: Tensor, batch: Batch) -> Batch:
    """Every pair of an opinion and a target that these scores show in a passage."""
    scores, opens_word, numbers = (
        part.cpu().numpy() for part in (taught, batch["opens_word"], batch["sentence_numbers"])
    )
    parts = []
    opinion_count = target_count = 0
    for opening, end in batch["passages"].tolist():
        own = slice(opening + 1, end - 1)
        tagging = find_spans(scores[own], opens_word[own] > 0, numbers[own])
        if len(tagging.opinions):
            opinions = tagging.opinions + own.start
            targets = np.concatenate([NO_TARGET + opening, tagging.targets + own.start])
            pair_opinions, pair_targets = np.indices((len(opinions), len(targets))).reshape(2, -1)
            placements = place_pairs(opinions, targets, numbers).reshape(-1, 3)
            parts.append((opinions, targets, pair_opinions + opinion_count, pair_targets + target_count, placements))
            opinion_count, target_count = opinion_count + len(opinions), target_count + len(targets)
    return on_device(dict(zip(PAIR_INPUTS, map(np.concatenate, zip(*parts, strict=True)), strict=False)))


def _surprise(scores: Tensor, taught: Tensor) -> Tensor:
    """For each row, how far the student's softmax is from the teacher's (Kullback-Leibler)."""
    return functional.kl_div(scores.log_softmax(1), taught.log_softmax(1), reduction="none", log_target=True).sum(1)


def _binary_surprise(scores: Tensor, taught: Tensor) -> Tensor:
    return _surprise(functional.pad(scores[:, None], (0, 1)), functional.pad(taught[:, None], (0, 1)))


def _sentence_loss(scores: Tensor, taught: Tensor, sentences: Tensor) -> Tensor:
    def pointing(table: Tensor) -> tuple[Tensor, Tensor]:
        """Log chances that a sentence points at each token for each aspect, and that it points at nothing."""
        log_odds = table[:, ASPECTS].clamp(max=20)
        nothing = -(sentences @ log_odds.exp()).log1p()
        return log_odds + sentences.T @ nothing, nothing

    (at_token, at_nothing), (taught_token, taught_nothing) = pointing(scores), pointing(taught)
    chances = taught_token.exp() * sentences.sum(0)[:, None]
    aspects = (chances * (taught_token - at_token)).sum() + (taught_nothing.exp() * (taught_nothing - at_nothing)).sum()
    return aspects + _surprise(scores[:, SENTIMENTS], taught[:, SENTIMENTS]) @ chances.sum(1)


def _pair_losses(
    scores: Tensor, links: Tensor, taught: Tensor, taught_links: Tensor, opinions: Tensor
) -> dict[str, Tensor]:
    def among_rivals(values: Tensor) -> Tensor:
        values = values.clamp(-30, 30)
        return values - torch.zeros_like(values).index_add(0, opinions, values.exp()).index_select(0, opinions).log()

    chosen, linked = among_rivals(taught_links), taught_links.sigmoid()
    return {
        "links": (_binary_surprise(links, taught_links).sum() + chosen.exp() @ (chosen - among_rivals(links))) / 2,
        "aspects": _surprise(scores[:, ASPECTS], taught[:, ASPECTS]) @ linked,
        "sentiments": _surprise(scores[:, SENTIMENTS], taught[:, SENTIMENTS]) @ linked,
        "implicit": 0.3 * _binary_surprise(scores[:, IMPLICIT], taught[:, IMPLICIT]) @ linked,
    }
