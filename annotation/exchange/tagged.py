"""Importing the paper's form. It has no sentiments, so each line becomes a task for people to finish, not a label."""

from collections.abc import Iterable, Iterator

from annotation.crowd import tags
from annotation.crowd.answers import Opinions
from annotation.exchange.importing import Report
from annotation.models import Campaign, Task
from annotation.work.filling import new_task
from annotation.work.flags import on_sentence
from annotation.work.readings import Readings
from ratings.models import Aspect, Label, Review
from ratings.pipeline import bulk
from ratings.reading.labels import DISH, NEUTRAL, LabelledOpinion, overlap
from ratings.reading.results import Span
from ratings.reading.sentences import split_sentences


def import_lines(lines: Iterable[str]) -> Report:
    report, tree = Report(), Aspect.objects.taxonomy()
    wanted = {}
    for number, line in enumerate(lines, 1):
        try:
            text, found = tags.read(line.strip())
        except ValueError as error:
            report.faults.append((number, str(error)))
            continue
        if unknown := {tag.aspect for tag in found} - {*tree.nodes, *tree.aliases}:
            report.faults.append((number, f"{min(unknown)[:50]!r} is not an aspect"))
        elif text:
            wanted[text] = number, found
    # A line does not say where it is from, so every review is looked through, once.
    places: dict[str, tuple[int, Span]] = {}
    for review, text in Review.objects.visible().order_by("-pk").values_list("pk", "text").iterator():
        places |= {span.of(text): (review, span) for span in split_sentences(text) if span.of(text) in wanted}
    for text, (number, found) in wanted.items():
        if text in places:
            report.counts[_ask(Review.objects.get(pk=places[text][0]), places[text][1], found)] += 1
        else:
            report.faults.append((number, "no review has this sentence"))
    report.faults.sort()
    return report


def _ask(review: Review, sentence: Span, found: set[tags.Tag]) -> str:
    place = on_sentence(review, sentence)
    if Label.objects.filter(**place).exists() or Task.objects.filter(**place, mention_start=None).exists():
        return "known"
    moved = [tags.Tag(Span(start + sentence.start, end + sentence.start), aspect) for (start, end), aspect in found]
    proposal = tuple(_opinions(sorted(moved), Readings(review=review).of_sentence(review.pk, sentence)))
    with bulk.turn():
        campaign = Campaign.for_(Campaign.Standing.FILES)
        task = new_task(campaign, Task.Kind.VERIFY, review.pk, review.text, sentence, proposal)
        Task.objects.bulk_create([task], ignore_conflicts=True)
    return "added"


def _opinions(found: list[tags.Tag], read: Opinions) -> Iterator[LabelledOpinion]:
    """Each tag's aspect, with the rest from the model's opinion on the same words. Without one, it is neutral."""
    for span, aspect in found:
        on_it = [one for one in read if overlap(span, one.words) or overlap(span, one.target)]
        like = next((one for one in on_it if one.aspect == aspect), None)
        if aspect == DISH and not like:
            yield LabelledOpinion(DISH, NEUTRAL, span, dish=True)
        elif like := like or next((one for one in on_it if not one.bare), None):
            yield LabelledOpinion(aspect, like.sentiment, like.target, like.words, like.dish, like.implicit)
        elif span.start < span.end:
            yield LabelledOpinion(aspect, NEUTRAL, words=span)
