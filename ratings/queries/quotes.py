"""The sentences behind a rating: all of them, or a few that stand for the rest."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import groupby
from operator import attrgetter, itemgetter
from statistics import fmean
from typing import NamedTuple

from ratings.models import Opinion, Restaurant, Review
from ratings.models.readings import OpinionQuerySet
from ratings.pipeline import bulk
from ratings.queries.marks import Mark, Tone, tone_of
from ratings.reading.results import Span
from ratings.scoring.votes import ReviewId, Votes, cast_votes
from ratings.taxonomy import FOOD_SAFETY

TONES: tuple[Tone, ...] = ("good", "bad", "mixed")
# In characters: a sentence that reads well alone, how far one is followed from its opinion, and a whole quote.
READABLE = range(55, 170)
REACH = 180
LONGEST_QUOTE = 900
# Quotes that stand for the rest come from among this many of the newest opinions.
NEWEST = 1500
# A little under the usual number, so that one query mostly finds enough.
OPINIONS_A_REVIEW = 8
STOPS = ".!?\n"
GAP = " … "


class Said(NamedTuple):
    """A stored opinion, as a light row: a page may weigh thousands."""

    pk: int
    review: ReviewId
    aspect: str
    sentiment: int
    score: float
    confidence: float
    checked: bool
    sentence_start: int
    sentence_end: int
    target_start: int | None
    target_end: int | None
    words_start: int | None
    words_end: int | None
    dish: int | None
    category: str | None

    def marks(self, note: str = "") -> list[Mark]:
        """With no words of its own, an opinion marks its target, or else its sentence."""
        words = span(self.words_start, self.words_end)
        target = span(self.target_start, self.target_end)
        judged = Mark(*(words or target or (self.sentence_start, self.sentence_end)), tone_of(self.sentiment), note)
        return [judged, Mark(*target, "target")] if target else [judged]


@dataclass(frozen=True, slots=True)
class Quote:
    """An excerpt of one review. `marks` count from the excerpt; `start` and `end` are its first opinion's sentence."""

    opinion: int
    review: ReviewId
    restaurant_slug: str
    date: datetime.date | None
    text: str
    marks: tuple[Mark, ...]
    tone: Tone
    aspect: str
    checked: bool
    start: int
    end: int


def span(start: int | None, end: int | None) -> Span | None:
    return None if start is None or end is None else Span(start, end)


def load(opinions: OpinionQuerySet, most: int | None = None) -> list[Said]:
    """The visible ones, from the newest review to the oldest."""
    rows = opinions.visible().newest_first().values_list(*Said._fields[:-2], "mention__dish", "mention__category")
    return list(map(Said._make, rows[:most]))


def newest_at(place: Restaurant, most: int) -> list[Said]:
    """What `load` gives of all its opinions, without sorting those of its older reviews."""
    reviews = list(Review.objects.visible().filter(restaurant=place).newest_first().values_list("pk", flat=True))
    said: list[Said] = []
    first, count = 0, most // OPINIONS_A_REVIEW + 1
    while len(said) < most and (some := reviews[first : first + count]):
        # Without the restaurant, PostgreSQL's default costs have it hash every review of the site.
        said += load(Opinion.objects.filter(review__in=bulk.among(some), review__restaurant=place), most - len(said))
        first, count = first + count, 4 * count
    return said


def votes_in(said: Iterable[Said]) -> Votes:
    return cast_votes((opinion.review, opinion.score) for opinion in said)


def choose(
    said: Sequence[Said], most: int, only: Tone | None = None, avoid: Collection[ReviewId] = ()
) -> list[list[Said]]:
    """Pick sentences from opinions given newest first: one a review, and each side in proportion to its reviews."""
    reviews = by_review(said)
    sides: dict[Tone, list[tuple[float, list[Said]]]] = {tone: [] for tone in TONES}
    for age, (review, opinions) in enumerate(reviews.items()):
        side = tone_of(fmean([opinion.score for opinion in opinions]))
        if only in (None, side) and (spoken := best_sentence(opinions, side)):
            sides[side].append((spoken[0] - 0.25 * age / len(reviews) - (review in avoid), spoken[1]))
    # Sainte-Laguë's rule, which shares out seats with no bias against the smaller side.
    seats = [
        (len(candidates) / (2 * rank + 1), sentence)
        for candidates in sides.values()
        for rank, (_, sentence) in enumerate(nlargest(most, candidates, key=itemgetter(0)))
    ]
    return [sentence for _, sentence in nlargest(most, seats, key=itemgetter(0))]


def best_sentence(opinions: Sequence[Said], side: Tone) -> tuple[float, list[Said]] | None:
    """The opinions of a review's best sentence, and their merit.

    It must take the review's side, or the one kind word of a rant would pass for praise.
    """
    sentences = (list(group) for _, group in groupby(opinions, key=attrgetter("sentence_start")))
    fitting = [
        (merit(sentence), sentence)
        for sentence in sentences
        if tone_of(sum(opinion.sentiment for opinion in sentence) / len(sentence)) == side
        and not any(opinion.aspect == FOOD_SAFETY for opinion in sentence)
    ]
    return max(fitting, key=itemgetter(0), default=None)


def merit(sentence: Sequence[Said]) -> float:
    """Higher for a sure reading of a sentence that makes sense alone, and says more than "good"."""
    first = sentence[0]
    length = first.sentence_end - first.sentence_start
    awkward = min(1.0, max(READABLE.start - length, (length - READABLE.stop) / 3, 0) / READABLE.start)
    names_its_target = first.target_start is not None and first.target_start >= first.sentence_start
    surest = max(1.0 if opinion.checked else opinion.confidence for opinion in sentence)
    return surest - 0.6 * awkward + 0.15 * names_its_target + 0.05 * (len(sentence) > 1)


def quoted(groups: Sequence[Sequence[Said]]) -> list[Quote | None]:
    """One quote for each group of one review's opinions, in one query; None for an empty group."""
    wanted = Review.objects.filter(pk__in={group[0].review for group in groups if group})
    reviews = {row[0]: row[1:] for row in wanted.values_list("pk", "text", "date", "restaurant__slug")}
    # A review can also be deleted between the two queries.
    return [
        quote(group, *reviews[group[0].review]) if group and group[0].review in reviews else None for group in groups
    ]


def quote(said: Sequence[Said], text: str, date: datetime.date | None, restaurant_slug: str) -> Quote:
    first = said[0]
    marks = [mark for opinion in said for mark in opinion.marks()]
    shown, moved = excerpt(text, [window for opinion in said for window in windows(opinion, text)], marks)
    return Quote(
        opinion=first.pk,
        review=first.review,
        restaurant_slug=restaurant_slug,
        date=date,
        text=shown,
        marks=moved,
        tone=tone_of(votes_in(said)[first.review] if len(said) > 1 else first.sentiment),
        aspect=first.aspect,
        checked=all(opinion.checked for opinion in said),
        start=first.sentence_start,
        end=first.sentence_end,
    )


def windows(opinion: Said, text: str) -> list[tuple[int, int]]:
    """The opinion's sentence, and with it what "it" refers to: "I had the risotto. It was cold."."""
    start, end = span(opinion.words_start, opinion.words_end) or (
        opinion.sentence_start,
        opinion.sentence_start + REACH,
    )
    found = [whole_words(text, max(opinion.sentence_start, start - REACH), min(opinion.sentence_end, end + REACH))]
    if (target := span(opinion.target_start, opinion.target_end)) and target[0] < found[0][0]:
        before = max(text.rfind(stop, 0, target[0]) for stop in STOPS) + 1
        limit = min(found[0][0], target[1] + REACH // 2)
        after = min(text.find(stop, target[1], limit) + 1 or limit for stop in STOPS)
        found.append(whole_words(text, max(before, target[0] - REACH // 2), after))
    return found


def whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span to the ends of the words that it cuts, if they are near."""
    start, end = min(start, len(text)), min(end, len(text))
    left, right = max(0, start - 20), min(len(text), end + 20)
    while left < start < len(text) and text[start - 1 : start + 1].isalnum():
        start -= 1
    while 0 < end < right and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end


def excerpt(
    text: str, spans: Iterable[tuple[int, int]], marks: Collection[Mark], longest: int = LONGEST_QUOTE
) -> tuple[str, tuple[Mark, ...]]:
    """Join the spans of a text, with an ellipsis wherever words are left out, and move the marks along."""
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        # Spaces at a span's ends would double up around an ellipsis.
        start, end = end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
        if start >= end:
            continue
        if merged and not text[merged[-1][1] : start].strip():
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))

    shown = ""
    moved: list[Mark] = []
    cut_short = False
    for start, wanted_end in merged:
        if len(shown) >= longest:
            cut_short = True
            break
        shown += GAP if shown else "… " if mid_sentence(text, start) else ""
        _, end = whole_words(text, start, min(wanted_end, start + max(1, longest - len(shown))))
        shift = len(shown) - start
        inside = (mark for mark in marks if mark.start < end and mark.end > start)
        moved += (replace(m, start=max(m.start, start) + shift, end=min(m.end, end) + shift) for m in inside)
        shown += text[start:end]
        cut_short = end < wanted_end or mid_sentence(text, end)
    return shown + (" …" if cut_short else ""), tuple(moved)


def mid_sentence(text: str, at: int) -> bool:
    before, after = text[max(0, at - 3) : at].rstrip(" "), text[at : at + 3].lstrip(" ")
    return bool(before and after) and (before[-1].isalnum() or before[-1] == ",") and after[0] not in "\r\n"


def by_review(said: Iterable[Said]) -> dict[ReviewId, list[Said]]:
    groups = defaultdict(list)
    for opinion in said:
        groups[opinion.review].append(opinion)
    return dict(groups)


def one_each(said: Iterable[Said]) -> list[Quote]:
    return [found for found in quoted([[opinion] for opinion in said]) if found]


def representative(opinions: OpinionQuerySet, most: int) -> list[Quote]:
    """A few quotes that stand for these opinions. Food safety is never among them: it is only shown apart."""
    return [found for found in quoted(choose(load(opinions, NEWEST), most)) if found]
