"""How wrong the network is on a batch. Where a label allows several classes, any of them is right."""

import torch
from torch import Tensor
from torch.nn import functional

from ratings.reading.scores import ASPECTS, IMPLICIT, OPINION_TAGS, SENTIMENTS, TARGET_TAGS
from ratings.training.hardware import DEVICE, Batch
from ratings.training.network import Network, within

TAG_WEIGHT = 0.25
SAME_SIGN = torch.block_diag(torch.ones(2, 2), torch.ones(1, 1), torch.ones(2, 2)).to(DEVICE)
TINY = 1e-20


def label_losses(network: Network, batch: Batch) -> dict[str, Tensor]:
    """Sums, not means, so that every label counts the same."""
    states, scores = network.tag(batch)
    losses = {"tags": _tag_loss(scores, batch), "sentences": _sentence_loss(scores, batch)}
    if "labelled" in batch:
        pair_scores, links = network.judge(states, batch)
        losses |= {"links": _link_loss(links, batch), **_pair_losses(pair_scores, batch)}
    return losses


def _tag_loss(scores: Tensor, batch: Batch) -> Tensor:
    targets = functional.cross_entropy(scores[:, TARGET_TAGS], batch["target_tags"], reduction="none")
    opinions = functional.cross_entropy(scores[:, OPINION_TAGS], batch["opinion_tags"], reduction="none")
    return TAG_WEIGHT * (2 * targets + opinions) @ batch["tag_weights"]


def _sentence_loss(scores: Tensor, batch: Batch) -> Tensor:
    """For each aspect, a softmax over a sentence's tokens and "not spoken of", whose score is fixed at 0."""
    odds = scores[:, ASPECTS].clamp(max=20).exp()
    loss = scores.sum() * 0
    if "sentences" in batch:
        loss += (within(batch["sentences"], len(odds)) @ odds).log1p().sum(1) @ batch["sentence_weights"]
    if "topics" in batch:
        totals = ((within(batch["topics"], len(odds)) @ odds) * batch["topic_aspects"]).sum(1)
        loss += totals.log1p() @ batch["topic_weights"]
    if "claims" in batch:
        pointing = within(batch["claims"], len(odds)) * (batch["claim_aspects"].float() @ odds.T)
        sentiments = pointing @ scores[:, SENTIMENTS].softmax(1)
        loss += _sentiment_loss(sentiments, batch["claim_sentiments"]) @ batch["claim_weights"]
    return loss


def _link_loss(links: Tensor, batch: Batch) -> Tensor:
    """Each link is judged alone, since an opinion may have several targets, and also against its rivals."""
    owners, weights = batch["pair_opinions"], batch["link_weights"]
    alone = functional.binary_cross_entropy_with_logits(links, batch["links"].float(), reduction="none")
    odds = links.clamp(-30, 30).exp()
    right, every = (torch.zeros_like(weights).index_add(0, owners, part) for part in (odds * batch["links"], odds))
    return (alone @ weights[owners] + (every.log() - right.log()) @ weights) / 2


def _pair_losses(pair_scores: Tensor, batch: Batch) -> dict[str, Tensor]:
    scores, weights = pair_scores[batch["labelled"]], batch["labelled_weights"]
    implicit = batch["labelled_implicit"]
    implicit_losses = functional.binary_cross_entropy_with_logits(scores[:, IMPLICIT], implicit, reduction="none")
    return {
        "aspects": _allowed_loss(scores[:, ASPECTS].softmax(1), batch["labelled_aspects"]) @ weights,
        "sentiments": _sentiment_loss(scores[:, SENTIMENTS].softmax(1), batch["labelled_sentiments"]) @ weights,
        "implicit": 0.3 * (implicit_losses * (implicit != 0.5)) @ weights,
    }


def _sentiment_loss(chances: Tensor, allowed: Tensor) -> Tensor:
    """Half for the class and half for its sign: 4 for 5 is a smaller mistake than 4 for 2."""
    return (_allowed_loss(chances, allowed) + _allowed_loss(chances, allowed.float() @ SAME_SIGN > 0)) / 2


def _allowed_loss(chances: Tensor, allowed: Tensor) -> Tensor:
    return -((chances * allowed).sum(1) + TINY).log()
