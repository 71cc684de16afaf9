"""The parts of a search result."""

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from ratings.queries.aspects import LEAST_EDGE, MIDDLE
from ratings.search.places import Place
from ratings.search.query import Query
from ratings.search.results import About, Match, Reason
from ratings.templatetags.eatery import price_level, tone

register = template.Library()

ABOVE = mark_safe('<i role="img" aria-label="Better than usual:">▲</i>')
BELOW = mark_safe('<i role="img" aria-label="Worse than usual:">▼</i>')


@register.filter
def behind(reason: Reason, place: Place) -> str:
    """The page with the sentences behind a rating."""
    if reason.about is About.DISH:
        return reverse("dish", args=[reason.key])
    return reverse("aspect" if reason.about is About.ASPECT else "restaurant-category", args=[place.slug, reason.key])


@register.filter
def facts(match: Match, query: Query) -> list[str]:
    place = match.place
    city = place.city.name if place.city and not query.city and place.city.name not in place.address else ""
    known = [
        ", ".join(cuisine.name for cuisine in place.cuisines[:3]),
        price_level(place.price_level),
        ", ".join(filter(None, [place.address, city])),
        "" if match.km is None else f"{match.km:,.{1 if match.km < 100 else 0}f} km",
    ]
    return [fact for fact in known if fact]


@register.simple_tag
def reasons(match: Match) -> str:
    """What was asked about comes first. The place's own strengths and weaknesses fill the room that is left."""
    overall = [match.overall] if match.overall != match.lead and match.overall.rating.score is not None else []
    asked = [*match.asked, *overall]
    shown = [*asked, *(*match.strengths[: max(0, 2 - len(asked))], *match.weaknesses)[: max(0, 4 - len(asked))]]
    chips = format_html_join(
        "",
        '<a class="chip {}" href="{}">{}{} <b>{}</b></a>',
        ((*look(r, match.place), r.name, f"{r.rating.score:.1f}") for r in shown),
    )
    return format_html('<p class="chips">{}</p>', chips) if shown else ""


def look(reason: Reason, place: Place) -> tuple[str, str, str]:
    """A chip's class, link and arrow. An edge colours it where there is one, since aspects differ in what is normal."""
    colour, arrow = tone(reason.rating.score), ""
    if reason.edge is not None:
        colour = "none"
        if reason.edge >= LEAST_EDGE:
            colour, arrow = "good" if (reason.rating.score or 0) > MIDDLE else "none", ABOVE
        elif reason.edge <= -LEAST_EDGE:
            colour, arrow = "bad", BELOW
    return colour, behind(reason, place), arrow
