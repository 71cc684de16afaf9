"""Teaching the small network to answer as a large one does, on reviews that nobody has labelled."""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from ratings.reading.scores import ASPECTS, IMPLICIT, OPINION_TAGS, SENTIMENTS, TARGET_TAGS
from ratings.training.batches import ENCODER_INPUTS, Arrays
from ratings.training.hardware import Batch, on_device
from ratings.training.losses import TAG_WEIGHT
from ratings.training.network import Network, within
from ratings.training.preparing import Preparer


@dataclass(frozen=True, slots=True)
class Answered:
    """A batch with the teacher's answers."""

    batch: Batch
    scores: Tensor
    pairs: Batch
    judged: tuple[Tensor, Tensor] | None


def answer(teacher: Network, batches: Iterable[Arrays], preparer: Preparer) -> list[Answered]:
    with torch.no_grad():
        tagged = []
        for arrays in batches:
            batch = on_device(arrays)
            states, scores = (part.half() for part in teacher.tag(batch))
            kept = {name: batch[name] for name in (*ENCODER_INPUTS, "tag_weights", "sentences")}
            tagged.append((kept, states, scores, preparer.find_pairs(scores.cpu().numpy(), arrays)))
        return [
            Answered(batch, scores, pairs, teacher.judge(states.float(), pairs) if pairs else None)
            for batch, states, scores, found in tagged
            for pairs in [on_device(found.result())]
        ]


def distillation_losses(student: Network, answered: Answered) -> dict[str, Tensor]:
    """The losses of `losses.py`, with the teacher's chances for labels."""
    batch, taught = answered.batch, answered.scores.float()
    states, scores = student.tag(batch)
    targets, opinions = (_surprise(scores[:, tags], taught[:, tags]) for tags in (TARGET_TAGS, OPINION_TAGS))
    losses = {
        "tags": TAG_WEIGHT * (2 * targets + opinions) @ batch["tag_weights"],
        "sentences": _sentence_loss(scores, taught, within(batch["sentences"], len(scores))),
    }
    if answered.judged:
        losses |= _pair_losses(
            *student.judge(states, answered.pairs), *answered.judged, answered.pairs["pair_opinions"]
        )
    return {f"taught {name}": loss for name, loss in losses.items()}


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
