"""Puts a sentence's aspects, opinion phrases and sentiments together (Eatery, section 4.4)."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ratings.reading.chances import SIGNS, expected_sentiments, likeliest_sentiments
from ratings.reading.labels import sign
from ratings.reading.paper.annotation import head_of
from ratings.reading.paper.explicit import Explicit, named_at
from ratings.reading.paper.grammar import MODIFIERS, conjuncts, opinion_phrase, targets
from ratings.reading.paper.model import Model
from ratings.reading.paper.sentence import Sentence
from ratings.reading.paper.sentiment import phrase_features
from ratings.reading.results import Opinion
from ratings.taxonomy import Slug


class Claim(NamedTuple):
    """An opinion whose sentiment is still to be found."""

    place: int
    aspect: Slug
    target: Explicit | None
    implicit: bool
    confidence: float


def find_opinions(model: Model, sentence: Sentence, explicit: Sequence[Explicit]) -> list[Opinion]:
    """One for each thing, aspect and sign. A thing that is only named has none."""
    claims = [
        Claim(one.place, one.aspect, one.target, True, one.confidence) for one in model.m2.find(sentence, explicit)
    ]
    claims += list(_on_explicit(sentence, explicit, model.judging, claims))
    claims.sort(key=lambda claim: claim.place)
    phrases = [opinion_phrase(sentence, claim.place) for claim in claims]
    chances = model.sentiment.chances(
        phrase_features(sentence.texts[phrase.start : phrase.stop], claim.aspect)
        for claim, phrase in zip(claims, phrases, strict=True)
    )
    verdicts = likeliest_sentiments(chances), expected_sentiments(chances), (chances @ SIGNS.T).max(1).tolist()
    opinions: dict[object, Opinion] = {}
    for claim, phrase, sentiment, score, sure in zip(claims, phrases, *verdicts, strict=True):
        target = sentence.span_of(claim.target.places) if claim.target else None
        confidence = round(claim.confidence * sure, 3)
        opinion = Opinion(
            claim.aspect, sentiment, score, confidence, claim.implicit, sentence.span, target, sentence.span_of(phrase)
        )
        opinions.setdefault((target, claim.aspect, sign(sentiment)), opinion)
    return list(opinions.values())


def _on_explicit(
    sentence: Sentence, explicit: Sequence[Explicit], judging: Collection[str], implied: Sequence[Claim]
) -> Iterator[Claim]:
    """The verdicts that imply no finer aspect belong to the thing that they speak of."""
    judged = {claim.target for claim in implied}
    taken = {place for claim in implied for place in opinion_phrase(sentence, claim.place)}
    for place, word in enumerate(sentence.texts):
        if word in judging and place not in taken and not named_at(explicit, [place]):
            for thing in _spoken_of(sentence, place, explicit):
                judged.add(thing)
                yield Claim(place, thing.aspect, thing, False, thing.confidence)
    for thing in explicit:
        # "Clean" and "a 40 minute wait" name their aspect and judge it in one word.
        head = head_of(sentence, thing.places)
        if thing not in judged and not thing.dish and sentence.texts[head] in judging:
            yield Claim(head, thing.aspect, None, False, thing.confidence)


def _spoken_of(sentence: Sentence, opinion: int, explicit: Sequence[Explicit]) -> list[Explicit]:
    for source in (opinion, *conjuncts(sentence, opinion)[:1]):
        for target in targets(sentence, source):
            # "Great food and service" judges both, but "great food and slow service" does not.
            by_adjective = sentence.words[source].relation in MODIFIERS
            others = [n for n in conjuncts(sentence, target) if not (by_adjective and sentence.dependents(n, "amod"))]
            if things := named_at(explicit, [target, *others]):
                return things
        if targets(sentence, source):
            break
    return []
