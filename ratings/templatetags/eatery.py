"""The pieces that every page shows alike. Those that a page repeats by the hundred are built here, for speed."""

import datetime
from collections.abc import Iterable
from decimal import Decimal
from typing import Protocol

from django import template
from django.conf import settings
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from ratings.models.restaurants import PRICE_LEVELS
from ratings.queries.marks import Mark, pieces, tone_of

register = template.Library()

SYMBOLS = {"USD": "$", "GBP": "£", "EUR": "€", "INR": "₹", "JPY": "¥"}


class Scored(Protocol):
    @property
    def score(self) -> float | None: ...
    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...


@register.simple_tag
def is_demo() -> bool:
    """A tag and not a context processor, since the 500 page is rendered with no request."""
    return bool(settings.DEMO)


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.MAIL)


@register.simple_tag
def is_private() -> bool:
    return bool(settings.PRIVATE)


@register.filter
def tone(score: float | None) -> str:
    """The class that colours a score: good, mixed, bad or none. It follows the figure as it is shown."""
    return tone_of(round(score, 1)) if isinstance(score, int | float) else "none"


@register.filter
def along(score: float) -> str:
    """Where a score lies on a scale from 1 to 5, as an SVG length."""
    return f"{(score - 1) * 25:.1f}%"


@register.simple_tag
def interval(rating: Scored | None, typical: float | None = None) -> str:
    """A scale from 1 to 5: a dot for the score, a band for its interval, and a tick for the usual level."""
    if not rating or rating.score is None or rating.low is None or rating.high is None:
        return ""
    label = f"likely {rating.low:.1f} to {rating.high:.1f}"
    tick = ""
    if typical:
        label += f"; usually {typical:.1f}"
        tick = f'<rect x="{along(typical)}" width="2" height="16"/>'
    return mark_safe(
        f'<svg class="interval {tone(rating.score)}" role="img" aria-label="{label}">{tick}'
        f'<line x1="{along(rating.low)}" x2="{along(rating.high)}" y1="8" y2="8"/>'
        f'<circle cx="{along(rating.score)}" cy="8" r="4.5"/></svg>'
    )


@register.simple_tag
def score(rating: Scored | None, href: str = "", typical: float | None = None) -> str:
    """The figure with its interval. `href` leads to the sentences behind it."""
    if not rating or rating.score is None:
        inside = mark_safe('<span class="unscored">No score yet</span>')
    else:
        inside = mark_safe(f'<b class="{tone(rating.score)}">{rating.score:.1f}</b>{interval(rating, typical)}')
    if href:
        return format_html('<a class="score" href="{}">{}</a>', href, inside)
    return format_html('<span class="score">{}</span>', inside)


@register.simple_tag
def marked(text: str, marks: Iterable[Mark]) -> SafeString:
    """A diner's text, escaped, with its opinions' words underlined and their targets in bold."""
    html = []
    for words, look in pieces(text, marks):
        piece = str(escape(words))
        if look.found:
            piece = f'<mark class="found">{piece}</mark>'
        if look.target:
            piece = f"<b>{piece}</b>"
        if look.tone:
            title = f' title="{escape(look.note)}"' if look.note else ""
            piece = f'<mark class="{look.tone}"{title}>{piece}</mark>'
        html.append(piece)
    return mark_safe("".join(html))


@register.simple_tag
def price(lowest: Decimal | float | None, highest: Decimal | float | None = None, currency: str = "") -> str:
    """ "$12", "$9.50–14", "120 SEK", or nothing where no price is known."""
    amounts = dict.fromkeys(f"{amount:,.2f}".removesuffix(".00") for amount in (lowest, highest) if amount is not None)
    if not amounts:
        return ""
    figures = "–".join(amounts)
    return SYMBOLS[currency] + figures if currency in SYMBOLS else f"{figures} {currency}".strip()


@register.filter
def price_level(level: int | None) -> str:
    """In words, since a row of dollar signs is wrong in London and Hyderabad."""
    return PRICE_LEVELS.get(level or 0, "")


@register.filter
def counted(number: int | None, noun: str) -> str:
    """`1204|counted:"review"` is "1,204 reviews". An irregular plural follows a comma: "dish,dishes"."""
    one, _, many = noun.partition(",")
    return f"{number or 0:,} {one if number == 1 else many or one + 's'}"


@register.filter
def month(date: datetime.date | None) -> str:
    return f"{date:%b} {date.year}" if date else ""
