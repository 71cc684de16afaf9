"""Learning a new aspect from a bounded sample of the site's reviews, and proposing the next sentences to mark."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from ratings.learning.arrays import pack
from ratings.learning.cues import Cues, root
from ratings.learning.finder import Finder
from ratings.learning.finder_fitting import Marked, Sentence, Teaching, read_sentences, sentence_at, telling_words
from ratings.models import Job, Label, NewAspect, Proposal, Review, Taught
from ratings.models.labels import hash_of
from ratings.pipeline.learning import switching
from ratings.pipeline.learning.jobs import Store
from ratings.pipeline.learning.live import Part
from ratings.reading.neural import load_reader
from ratings.reading.results import Span

SEARCHED = 2000
WITH_ANY_CUE = 150
FOR_EACH_CUE = 10
AT_RANDOM = 80
MOST_ANSWERS = 500

State = Taught.State


class Answer(NamedTuple):
    review: Review
    span: Span
    sentiment: int | None


def learn_aspect(job: Job) -> Store:
    aspect, reader = NewAspect.objects.get(pk=job.aspect), load_reader()
    cues = Cues(aspect.cues or telling_words(aspect.examples, list(_some(Review.objects.all(), SEARCHED).values())))
    answers = [*islice(_labels(aspect, cues), MOST_ANSWERS), *_marks(aspect)]
    texts = _sample(cues) | {answer.review.pk: answer.review.text for answer in answers}
    sentences = read_sentences(reader, texts, cues)
    examples = read_sentences(reader, dict(enumerate(aspect.examples)), cues)
    known = _placed(answers, sentences)
    teaching = Teaching(cues, sentences, examples, known)
    if not teaching.has_a_start:
        return partial(_store, aspect, b"", 0, {"yeses": 0, "cues": cues.words}, [])
    arrays = teaching.fit()
    report = {"yeses": sum(bool(one.sentiment) for one in known), "cues": cues.words, "estimate": teaching.estimate()}
    proposals = [
        Proposal(aspect=aspect, review_id=one.review, text_hash=hash_of(texts[one.review]), start=start, end=end)
        for one in teaching.propose(Finder(aspect.slug, arrays))
        for start, end in [one.span]
    ]
    return partial(_store, aspect, pack(arrays), len(known), report, proposals)


def _store(aspect: NewAspect, packed: bytes, labels: int, report: dict[str, Any], proposals: list[Proposal]) -> None:
    aspect.proposals.filter(mark=None).delete()
    still_there = Review.objects.only("pk").in_bulk([proposal.review_id for proposal in proposals])
    Proposal.objects.bulk_create(proposal for proposal in proposals if proposal.review_id in still_there)
    earlier = Taught.objects.filter(part=Part.ASPECT, aspect=aspect.slug)
    earlier.filter(state=State.DRAFT).delete()
    was_on = earlier.order_by("pk").values_list("state", flat=True).last() == State.OUTDATED
    model = switching.record(Part.ASPECT, State.DRAFT, packed, labels, report, aspect.slug)
    if was_on and packed:
        switching.switch_on(model)


def _some(reviews: QuerySet[Review], most: int) -> dict[int, str]:
    """The same ones each time, while the site's reviews stay the same."""
    ids = list(reviews.filter(hidden=False).order_by("pk").values_list("pk", flat=True))
    chosen = random.Random(0).sample(ids, min(most, len(ids)))
    texts = dict(Review.objects.filter(pk__in=chosen).values_list("pk", "text"))
    return {pk: texts[pk] for pk in chosen if pk in texts}


def _sample(cues: Cues) -> dict[int, str]:
    """Reviews that use the cues, rare cues included, and others to tell them from."""
    with_a_root = Q(pk=None)
    for cue in cues.words:
        with_a_root |= Q(text__icontains=root(cue))
    texts = _some(Review.objects.filter(with_a_root), SEARCHED)
    used = {pk: {cue for cue, _ in cues.find(text)} for pk, text in texts.items()}
    chosen = [pk for pk in texts if used[pk]][:WITH_ANY_CUE]
    for number in range(len(cues.words)):
        chosen += [pk for pk in texts if number in used[pk]][:FOR_EACH_CUE]
    return {pk: texts[pk] for pk in chosen} | _some(Review.objects.all(), AT_RANDOM)


def _marks(aspect: NewAspect) -> Iterator[Answer]:
    marked = aspect.proposals.exclude(mark=None).filter(review__hidden=False).select_related("review")
    for proposal in marked.order_by("-pk")[:MOST_ANSWERS]:
        if proposal.text_hash == hash_of(proposal.review.text):
            yield Answer(proposal.review, Span(proposal.start, proposal.end), proposal.mark or None)


def _labels(aspect: NewAspect, cues: Cues) -> Iterator[Answer]:
    """An accepted label that names the aspect is a yes. One that passed it over, in a sentence with a cue, is a no."""
    could_have_named = Q(accepted__gt=aspect.created) & ~Q(source=Label.Source.FILE)
    labels = Label.objects.filter(Q(opinions__icontains=f'"{aspect.slug}"') | could_have_named, review__hidden=False)
    for label in labels.select_related("review").order_by("-pk").iterator():
        said = [opinion.sentiment for opinion in label.plain().opinions if opinion.aspect == aspect.slug]
        if label.review and label.holds() and (said or any(cues.find(label.sentence.of(label.review.text)))):
            yield Answer(label.review, label.sentence, said[0] if said else None)


def _placed(answers: Sequence[Answer], sentences: Sequence[Sentence]) -> list[Marked]:
    """Where a sentence has two answers, the later one counts."""
    found = {sentence_at(sentences, answer.review.pk, answer.span): answer.sentiment for answer in answers}
    return [Marked(sentence, sentiment) for sentence, sentiment in found.items() if sentence]
