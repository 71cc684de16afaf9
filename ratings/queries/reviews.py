"""A restaurant's reviews, filtered, with their opinions marked."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from ratings.models import Mention, Opinion, Restaurant, Review
from ratings.models.reviews import ReviewQuerySet
from ratings.queries.marks import Mark, Tone, tone_of
from ratings.queries.quotes import Said, by_review, excerpt, load, whole_words
from ratings.reading.results import ENGLISH
from ratings.scoring.votes import NEGATIVE, POSITIVE
from ratings.taxonomy import FOOD_SAFETY, ROOT, Slug, Taxonomy

SIGNS = {
    "good": Q(sentiment__gt=POSITIVE),
    "bad": Q(sentiment__lt=NEGATIVE),
    "mixed": Q(sentiment__gt=NEGATIVE, sentiment__lt=POSITIVE),
}
SIGN_NAMES = {"good": "praise", "bad": "complaint", "mixed": "neutral"}


@dataclass(frozen=True, slots=True)
class Wanted:
    """A review must hold all the `words`, and one opinion that fits all the rest. A dish alone need only be named."""

    aspect: Slug | None = None
    dish: int | None = None
    category: str | None = None
    sign: Tone | None = None
    words: str = ""

    def patterns(self) -> list[str]:
        return [re.escape(word) for word in dict.fromkeys(self.words.split())]

    def of_opinions(self, tree: Taxonomy) -> Q:
        on_aspect = Q(aspect__in=tree.under(self.aspect)) if self.aspect and self.aspect != ROOT else Q()
        return on_aspect & self.of_mentions("mention__") & (SIGNS[self.sign] if self.sign else Q())

    def of_mentions(self, path: str = "") -> Q:
        named = {f"{path}dish": self.dish, f"{path}category": self.category}
        return Q(**{field: value for field, value in named.items() if value})


@dataclass(frozen=True, slots=True)
class MarkedReview:
    """`text` is an excerpt unless `whole`. `language` is None until the review has been read."""

    id: int
    restaurant_slug: str
    date: datetime.date | None
    stars: float | None
    author: str | None
    language: str | None
    text: str
    whole: bool
    marks: tuple[Mark, ...]
    praises: list[str]
    faults: list[str]
    checked: bool

    @property
    def not_english(self) -> bool:
        return self.language not in (None, "", ENGLISH)


def filtered(place: Restaurant, tree: Taxonomy, wanted: Wanted) -> ReviewQuerySet:
    """The visible reviews that fit, newest first."""
    reviews = Review.objects.visible().filter(restaurant=place)
    if wanted.aspect or wanted.sign:
        opinions = Opinion.objects.filter(wanted.of_opinions(tree), restaurant=place)
        reviews = reviews.filter(pk__in=opinions.values("review"))
    elif wanted.dish or wanted.category:
        reviews = reviews.filter(pk__in=Mention.objects.filter(wanted.of_mentions(), restaurant=place).values("review"))
    for pattern in wanted.patterns():
        # Not icontains, which on SQLite tells "CRÈME" from "crème".
        reviews = reviews.filter(text__iregex=pattern)
    return reviews.newest_first()


def marked(reviews: ReviewQuerySet, tree: Taxonomy, wanted: Wanted, longest: int | None = None) -> list[MarkedReview]:
    """Load a page, newest first, marking what was asked for. A long one is cut to the part around its first mark."""
    # Chosen first, or PostgreSQL joins every review of the restaurant to its author and reading before it sorts them.
    page = Review.objects.filter(pk__in=reviews.values("pk")).newest_first()
    rows = page.values_list("pk", "restaurant__slug", "date", "stars", "author__username", "reading__language", "text")
    ids = [row[0] for row in rows]
    said = by_review(load(Opinion.objects.filter(wanted.of_opinions(tree), review__in=ids)))
    named: dict[int, list[Mark]] = {pk: [] for pk in ids}
    if wanted.dish or wanted.category:
        mentions = Mention.objects.filter(wanted.of_mentions(), review__in=ids)
        for review, start, end in mentions.values_list("review", "start", "end"):
            named[review].append(Mark(start, end, "target"))

    found = []
    for pk, slug, date, stars, author, language, text in rows:
        opinions = said.get(pk, [])
        hits = [Mark(*hit.span(), "found") for word in wanted.patterns() for hit in re.finditer(word, text, re.I)]
        marks = [*hits, *named[pk], *(mark for opinion in opinions for mark in opinion.marks(note(opinion, tree)))]
        whole = not longest or len(text) <= longest * 1.2
        if longest and not whole:
            first = min((mark.start for mark in hits or marks), default=0) if wanted != Wanted() else 0
            start = 0 if first < longest * 0.75 else first - longest // 4
            text, moved = excerpt(text, [whole_words(text, start, len(text))], marks, longest)
            marks = list(moved)
        sides = aspects_on(opinions, tree, "good"), aspects_on(opinions, tree, "bad")
        checked = any(opinion.checked for opinion in opinions)
        found.append(MarkedReview(pk, slug, date, stars, author, language, text, whole, tuple(marks), *sides, checked))
    return found


def note(opinion: Said, tree: Taxonomy) -> str:
    return f"{tree.nodes[tree.resolve(opinion.aspect)].name}: {SIGN_NAMES[tone_of(opinion.sentiment)]}"


def aspects_on(said: Sequence[Said], tree: Taxonomy, side: Tone) -> list[str]:
    """The names of the aspects that a review praises, or faults. Food safety is only ever shown apart."""
    slugs = dict.fromkeys(tree.resolve(opinion.aspect) for opinion in said if tone_of(opinion.sentiment) == side)
    return ["The place" if slug == ROOT else tree.nodes[slug].name for slug in slugs if slug != FOOD_SAFETY]
