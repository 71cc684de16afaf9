"""Pieces of the restaurant and dish pages."""

from collections.abc import Sequence

from django import template
from django.urls import reverse
from django.utils.safestring import mark_safe

from ratings.queries.aspects import RatedAspect, Standing
from ratings.queries.dishes import RatedDish
from ratings.queries.overview import Overview
from ratings.queries.quotes import Quote

register = template.Library()

VERDICTS = ((4.3, "Diners love it"), (3.9, "Well liked"), (3.5, "Mostly liked"), (2.6, "Opinions are mixed"))


@register.filter
def verdict(score: float) -> str:
    return next((words for least, words in VERDICTS if round(score, 1) >= least), "Often disappoints")


@register.filter
def dish_url(dish: RatedDish) -> str:
    if dish.id:
        return reverse("dish", args=[dish.id])
    return reverse("restaurant-category", args=[dish.restaurant_slug, dish.category], query={"only": "any"})


@register.filter
def quote_on(seen: Overview, dish: RatedDish) -> Quote | None:
    return seen.dish_quotes.get(dish)


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.005 else "under 1%"


@register.filter
def heading(dish: RatedDish) -> str:
    """The heading that a dish comes under in the menu's own order."""
    return "No longer served" if dish.retired else dish.section if dish.on_menu else "Named by diners"


@register.filter
def outline(group: RatedAspect) -> list[tuple[int, RatedAspect]]:
    """The aspects under a group that have a score, each with its depth."""

    def rows(parent: RatedAspect, depth: int) -> list[tuple[int, RatedAspect]]:
        scored = (child for child in parent.children if child.rating.score)
        return [row for child in scored for row in ((min(depth, 3), child), *rows(child, depth + 1))]

    return rows(group, 1)


@register.filter
def unscored(group: RatedAspect) -> list[RatedAspect]:
    return [aspect for aspect in group.walk() if not aspect.rating.score and aspect is not group]


@register.simple_tag
def compared_with(standing: Standing, city: object) -> str:
    """Whom the strengths and weaknesses were measured against."""
    in_city = standing.in_city
    if not in_city:
        return "There are too few other restaurants to compare it with."
    if in_city == {True}:
        return f"Against other restaurants in {city}."
    if in_city == {False}:
        return "Against restaurants everywhere" + (f", as {city} has too few." if city else ".")
    return f"Against others in {city}. *Too few there, so everywhere."


@register.simple_tag
def split(sides: Sequence[tuple[str, str, int]]) -> str:
    """A bar of the reviews on each side. It only illustrates the counts that stand beside it."""
    total = sum(count for _, _, count in sides)
    bars, x = "", 0.0
    for tone, _, count in sides:
        if count:
            bars += f'<rect class="{tone}" x="{x:.1%}" width="{count / total:.1%}" height="100%"/>'
            x += count / total
    return mark_safe(f'<svg class="split" aria-hidden="true">{bars}</svg>')
