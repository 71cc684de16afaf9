"""Should I go, and what do I order? All that a restaurant's page says before its reviews."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Max

from ratings.models import Restaurant, Summary
from ratings.queries import aspects, dishes, safety
from ratings.queries.marks import Tone
from ratings.queries.quotes import Quote, Said, choose, newest_at, quoted
from ratings.search.silence import is_silent
from ratings.taxonomy import FOOD_SAFETY, Taxonomy

VOICES = 4
# One load of the newest opinions serves every quote on the page, so it must reach dishes that are seldom ordered.
NEWEST = 3000


@dataclass(frozen=True, slots=True)
class Overview:
    """`named` is every dish that reviews name; `voices` stand for all the reviews, both sides in proportion."""

    summary: Summary | None
    silent: bool
    root: aspects.RatedAspect | None
    rank: aspects.Rank | None
    standing: aspects.Standing
    named: list[dishes.RatedDish]
    picks: dishes.Picks
    dish_quotes: dict[dishes.RatedDish, Quote]
    voices: list[Quote]
    reports: safety.Reports


def overview(place: Restaurant, tree: Taxonomy) -> Overview:
    summary = Summary.objects.filter(restaurant=place).first()
    last_date = summary.last_date if summary else None
    newest_in_city = Summary.objects.filter(restaurant__city=place.city).aggregate(date=Max("last_date"))["date"]
    root = aspects.rated_tree(place, tree)
    named = dishes.named(place)
    picks = dishes.picks(named)

    dish_quotes, voices = quotes_for(place, picks)
    return Overview(
        summary=summary,
        silent=is_silent(last_date, newest_in_city),
        root=root,
        rank=aspects.rank_in_city(place, root),
        standing=aspects.standing(root),
        named=named,
        picks=picks,
        dish_quotes=dish_quotes,
        voices=voices,
        reports=safety.reports(place, tree, last_date),
    )


def quotes_for(place: Restaurant, picks: dishes.Picks) -> tuple[dict[dishes.RatedDish, Quote], list[Quote]]:
    """A quote that says why for each loved and disappointing dish, and a few on the restaurant as a whole."""
    said = newest_at(place, NEWEST)
    unsafe = {(opinion.review, opinion.sentence_start) for opinion in said if opinion.aspect == FOOD_SAFETY}
    on_dish = defaultdict(list)
    for opinion in said:
        if (opinion.review, opinion.sentence_start) not in unsafe:
            on_dish[opinion.dish or opinion.category].append(opinion)
    sides: dict[dishes.RatedDish, Tone] = dict.fromkeys(picks.loved, "good")
    sides |= dict.fromkeys(picks.disappointing, "bad")
    # Reviews already quoted are avoided, so that one talkative diner does not speak for all.
    chosen: list[list[Said]] = []
    heard: set[int] = set()
    for dish, side in sides.items():
        [best] = choose(on_dish[dish.id or dish.category], 1, side, avoid=heard) or [[]]
        chosen.append(best)
        heard.update(opinion.review for opinion in best)
    quotes = quoted([*chosen, *choose(said, VOICES, avoid=heard)])
    dish_quotes = {dish: quote for dish, quote in zip(sides, quotes, strict=False) if quote}
    return dish_quotes, [quote for quote in quotes[len(sides) :] if quote]
