"""Reports of illness, and of allergen or diet violations. They are quoted, and never scored."""

import datetime
import re
from dataclasses import dataclass

from ratings.models import Opinion, Restaurant, Review
from ratings.queries.quotes import Quote, Said, by_review, load, quoted
from ratings.scoring.votes import NEGATIVE
from ratings.taxonomy import FOOD_SAFETY, Taxonomy

DIETARY = "dietary"
HIGH_CONFIDENCE = 0.9
TWO_YEARS = datetime.timedelta(days=730)

# Most complaints about diets are of too little choice. A violation is being served what one must not eat.
HARM = re.compile(r"\b(allerg|anaphyla|epi-?pen|co?eliac|contaminat|reaction|glutened)", re.IGNORECASE)
DIET = re.compile(r"\b(veg|halal|kosher|jain|\w+[- ]free|intoleran)", re.IGNORECASE)
SERVED = re.compile(
    r"\b(contain|came|arrived|found|served|sent|gave|got|received|delivered|turned out|made with|cooked|fried|had)"
    r".{0,60}\b(meat|non[- ]?veg|pork|bacon|ham|lard|beef|chicken|mutton|bone|fish|anchov|shrimp|prawn|gelatin"
    r"|egg|dairy|milk|cheese|butter|(pea|wal)?nut|(gluten|wheat)(?![- ]free))",
    re.IGNORECASE,
)
CHOICE = re.compile(r"\b(options?|choices?|selection|variety)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Reports:
    """One quote for each reporting review, newest first, out of `among` reviews written after `since`."""

    quotes: list[Quote]
    among: int
    since: datetime.date | None


def is_violation(sentence: str) -> bool:
    """Whether a complaint about diets tells of harm or of a forbidden ingredient."""
    return not CHOICE.search(sentence) and bool(
        HARM.search(sentence) or (DIET.search(sentence) and SERVED.search(sentence))
    )


def reports(place: Restaurant, tree: Taxonomy, last_date: datetime.date | None) -> Reports:
    """From the two years up to the restaurant's last review. Where no review has a date, from all of them."""
    since = max(last_date, datetime.date.min + TWO_YEARS) - TWO_YEARS if last_date else None
    recent = Review.objects.visible().filter(restaurant=place)
    unsafe = {FOOD_SAFETY, *tree.under(FOOD_SAFETY)}
    opinions = Opinion.objects.filter(
        restaurant=place,
        aspect__in={*unsafe, DIETARY, *tree.under(DIETARY)},
        sentiment__lt=NEGATIVE,
        confidence__gte=HIGH_CONFIDENCE,
    )
    if since:
        recent, opinions = recent.filter(date__gte=since), opinions.filter(review__date__gte=since)

    said = load(opinions)
    counted: list[Said] = [
        opinion
        for opinion, quote in zip(said, quoted([[opinion] for opinion in said]), strict=True)
        if quote and (opinion.aspect in unsafe or is_violation(quote.text))
    ]
    return Reports([quote for quote in quoted(list(by_review(counted).values())) if quote], recent.count(), since)
