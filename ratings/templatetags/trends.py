"""The parts of trends and comparisons that other templates call for."""

import datetime
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from ratings.models import Aspect, Restaurant
from ratings.pages.trends.history import change_over_time
from ratings.pages.trends.links import behind_url, period_url
from ratings.queries.comparison import Compared
from ratings.taxonomy import ROOT, Slug
from ratings.templatetags.eatery import counted, tone

if TYPE_CHECKING:
    from ratings.pages.trends.compare import Column

register = template.Library()
register.filter("behind", behind_url)


@register.inclusion_tag("trends/change_section.html")
def restaurant_change(place: Restaurant) -> dict[str, Any]:
    return change_over_time(place, Aspect.objects.taxonomy(), ROOT)


@register.simple_tag
def period(
    place: Restaurant, aspect: Slug, start: datetime.date | None = None, end: datetime.date | None = None
) -> str:
    return period_url(place.slug, aspect, start, end)


@register.filter
def signed(difference: float) -> str:
    return f"{difference:+.2f}".replace("-", "−")


@register.simple_tag
def compared_cells(row: Compared, columns: "Sequence[Column]") -> SafeString:
    """Built here, for speed: a comparison has hundreds."""
    cells = []
    for index, (column, rating) in enumerate(zip(columns, row.ratings, strict=True)):
        if not rating:
            cells.append('<td><span aria-hidden="true">·</span><span class="visually-hidden">No reviews</span>')
            continue
        href = escape(reverse("aspect", args=[column.place.slug, row.aspect]))
        if rating.score is None:
            cells.append(f'<td><a href="{href}"><small>{counted(rating.reviews, "review")}</small></a>')
            continue
        leads, said = (
            (" leads", '<span class="visually-hidden">, clearly ahead</span>') if index == row.leader else ("", "")
        )
        cells.append(
            f'<td><a class="{tone(rating.score)}{leads}" href="{href}"><b>{rating.score:.1f}</b>{said} '
            f"<small>{rating.low:.1f}–{rating.high:.1f}</small> <i>{counted(rating.reviews, 'review')}</i></a>"
        )
    return mark_safe("".join(cells))
