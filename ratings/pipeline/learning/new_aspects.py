"""What an admin decides about a new aspect. Each decision has it learnt afresh in the background."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils.text import slugify

from ratings.models import Job, NewAspect, Proposal, Suggestion, Taught, User
from ratings.pipeline.learning import jobs
from ratings.pipeline.learning.live import Part, base_of
from ratings.pipeline.taxonomy import changes, edits
from ratings.pipeline.taxonomy.shapes import LONGEST_SLUG, Refused
from ratings.taxonomy import Slug

FEWEST_MARKED = 15
FEWEST_YESES = 3


@transaction.atomic
def describe(slug: Slug, cues: Sequence[str], examples: Sequence[str]) -> None:
    NewAspect.objects.update_or_create(slug=slug, defaults={"cues": list(cues), "examples": list(examples)})
    jobs.ask(Job.Kind.ASPECT, slug)


@transaction.atomic
def mark(slug: Slug, marks: Mapping[int, int]) -> None:
    """By the proposals' ids."""
    for pk, answer in marks.items():
        Proposal.objects.filter(aspect=slug, pk=pk).update(mark=answer)
    jobs.ask(Job.Kind.ASPECT, slug)


def latest(slug: Slug) -> Taught | None:
    return Taught.objects.filter(part=Part.ASPECT, aspect=slug, base=base_of(Part.ASPECT)).newest_first().first()


def is_ready(model: Taught) -> bool:
    """Whether it has learnt from enough marks to be switched on."""
    return model.labels >= FEWEST_MARKED and model.report["yeses"] >= FEWEST_YESES


@transaction.atomic
def accept(suggestion: Suggestion, name: str, parent: Slug, editor: User | None = None) -> Slug:
    """Add the aspect, and start teaching it from the suggestion's words. Raises Refused if the tree cannot take it."""
    if not _settle(suggestion, Suggestion.State.ACCEPTED):
        raise Refused("That suggestion has been dealt with already.")
    slug = slugify(name.replace("_", " "))[:LONGEST_SLUG].strip("-")
    edits.make(lambda shape: changes.add(shape, slug, parent, name), editor)
    describe(slug, suggestion.words, [])
    return slug


def dismiss(suggestion: Suggestion) -> None:
    """Its words are not suggested again."""
    _settle(suggestion, Suggestion.State.DISMISSED)


def _settle(suggestion: Suggestion, state: str) -> bool:
    return bool(Suggestion.objects.filter(pk=suggestion.pk, state=Suggestion.State.OPEN).update(state=state))
