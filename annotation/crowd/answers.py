"""The two shapes of answer, how several merge into one, and how much credit one earns against another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from annotation.crowd.voting import vote
from ratings.reading.labels import DISH, NEUTRAL, LabelledOpinion, overlap, sign
from ratings.reading.results import Span
from ratings.taxonomy import Taxonomy

T = TypeVar("T", bound=Hashable)
AMBIGUOUS = "ambiguous"


@dataclass(frozen=True, slots=True)
class DishChoice:
    """`match` is one of `MentionLabel.Match`. `sentiment` is None where there is no verdict, or no dish."""

    match: str
    dish: int | None = None
    sentiment: int | None = None

    @property
    def side(self) -> int | None:
        return None if self.sentiment is None else sign(self.sentiment)


Opinions = tuple[LabelledOpinion, ...]
Said = DishChoice | Opinions
# For one opinion, how each annotator who saw it marked it, by their position among the answers.
Group = dict[int, LabelledOpinion]


class Merged(NamedTuple):
    said: Said
    sure: bool


def as_json(said: Said) -> Any:
    if isinstance(said, DishChoice):
        return {"match": said.match, "dish": said.dish, "sentiment": said.sentiment}
    return [opinion.as_json() for opinion in said]


def from_json(value: Any) -> Said:
    return DishChoice(**value) if isinstance(value, dict) else tuple(map(LabelledOpinion.from_json, value))


def resolved(said: Said, tree: Taxonomy) -> Said:
    """With today's slugs for aspects that have been merged or retired."""
    if isinstance(said, DishChoice):
        return said
    return tuple(replace(opinion, aspect=tree.resolve(opinion.aspect)) for opinion in said)


def with_named_dishes(said: Said, read: Said, sentence: Span) -> Said:
    """Add the dishes that the model found in the sentence, and that the answer does not speak of, as bare mentions.

    Someone who finds no opinion in "I had the risotto" has not said that it is no dish.
    """
    if isinstance(said, DishChoice) or isinstance(read, DishChoice):
        return said
    dishes = {one.target for one in read if one.dish and one.target and overlap(one.target, sentence)}
    unspoken = (dish for dish in sorted(dishes) if not any(overlap(dish, one.target) for one in said))
    return (*said, *(LabelledOpinion(DISH, NEUTRAL, dish, dish=True) for dish in unspoken))


def merge(answers: Sequence[Said], weights: Sequence[float]) -> Merged:
    """One task's answers, which all have the same shape."""
    heard = [(said, weight) for said, weight in zip(answers, weights, strict=True) if weight > 0]
    weights = [weight for _, weight in heard]
    if choices := [said for said, _ in heard if isinstance(said, DishChoice)]:
        return _merge_choices(choices, weights)
    return _merge_opinions([said for said, _ in heard if isinstance(said, tuple)], weights)


def _merge_choices(choices: Sequence[DishChoice], weights: Sequence[float]) -> Merged:
    outcome = vote([frozenset(_points(choice)) for choice in choices], weights)
    backers = [(one, w) for one, w in zip(choices, weights, strict=True) if set(_points(one)) == outcome.claims]
    return Merged(_commonest(backers or zip(choices, weights, strict=True)), outcome.sure)


def _merge_opinions(answers: Sequence[Opinions], weights: Sequence[float]) -> Merged:
    groups = align(answers, _same_verdict)
    claims = [frozenset(n for n, group in enumerate(groups) if who in group) for who in range(len(answers))]
    outcome = vote(claims, weights)
    return Merged(tuple(_consensus(groups[n], weights) for n in sorted(outcome.claims)), outcome.sure)


def align(answers: Sequence[Opinions], alike: Callable[[LabelledOpinion, LabelledOpinion], bool]) -> list[Group]:
    """Group the opinions that different annotators mean as the same one, the closest first."""
    groups: list[Group] = []
    for who, opinions in enumerate(answers):
        pairings = sorted(
            (-max(_closeness(opinion, other) for other in group.values()), n, at)
            for n, opinion in enumerate(opinions)
            for at, group in enumerate(groups)
            if any(alike(opinion, other) for other in group.values())
        )
        unplaced = dict(enumerate(opinions))
        for _, n, at in pairings:
            if n in unplaced and who not in groups[at]:
                groups[at][who] = unplaced.pop(n)
        groups += ({who: opinion} for opinion in unplaced.values())
    return groups


def _same_verdict(one: LabelledOpinion, other: LabelledOpinion) -> bool:
    """Whether the two would move the same ratings the same way. Where the words begin and end moves none."""
    same_thing = one.dish == other.dish and (not one.dish or overlap(one.target, other.target))
    return same_thing and ((one.bare and other.bare) or _verdict(one) == _verdict(other))


def _verdict(opinion: LabelledOpinion) -> tuple[str, int | None]:
    return opinion.aspect, None if opinion.bare else sign(opinion.sentiment)


def _closeness(one: LabelledOpinion, other: LabelledOpinion) -> int:
    return 4 * overlap(one.words, other.words) + 2 * overlap(one.target, other.target) + (one.aspect == other.aspect)


def _consensus(group: Group, weights: Sequence[float]) -> LabelledOpinion:
    spans = _commonest((replace(one, sentiment=0), weights[who]) for who, one in group.items())
    return replace(spans, sentiment=_commonest((one.sentiment, weights[who]) for who, one in group.items()))


def _commonest(weighted: Iterable[tuple[T, float]]) -> T:
    totals: dict[T, float] = defaultdict(float)
    for value, weight in weighted:
        totals[value] += weight
    return max(totals, key=totals.__getitem__)


def _points(said: Said) -> Counter[Hashable]:
    """What an answer is judged on. Bare mentions are left out, since they cast no vote."""
    if isinstance(said, DishChoice):
        return Counter([(said.match, said.dish), ("side", said.side)])
    return Counter(_verdict(opinion) for opinion in said if not opinion.bare)


def credit(said: Said, right: Said) -> float:
    """From 0 to 1: the F1 of aspects with their signs, or for a dish half for the item and half for the sign."""
    given, wanted = _points(said), _points(right)
    return 2 * (given & wanted).total() / (given.total() + wanted.total()) if given or wanted else 1.0


def corrects(said: Said, before: Said) -> bool:
    """Not being able to tell which dish it is corrects no link."""
    if isinstance(said, DishChoice) and isinstance(before, DishChoice) and said.match == AMBIGUOUS:
        return said.side != before.side
    return _points(said) != _points(before)


def changed_aspects(before: Said, after: Said) -> set[str]:
    """The aspects on which one reading of a sentence has a verdict that the other lacks."""
    was, now = (Counter(map(_verdict, said) if isinstance(said, tuple) else ()) for said in (before, after))
    return {aspect for aspect, side in (was - now) + (now - was) if side is not None}
