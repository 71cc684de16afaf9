"""Where each figure leads."""

import datetime
from collections.abc import Sequence
from dataclasses import fields

from django.urls import reverse

from ratings.queries.trends.charts import Selection
from ratings.taxonomy import ROOT, Slug

SELECTED_BY = [field.name for field in fields(Selection)]


def given(**parameters: object) -> dict[str, str]:
    return {name: str(value) for name, value in parameters.items() if value}


def behind_url(selection: Selection, view: str = "trend-restaurants") -> str:
    return reverse(view, query=given(**{name: getattr(selection, name) for name in SELECTED_BY}))


def analysis_url(slug: str, city: str = "", aspect: Slug = ROOT, view: str = "analysis") -> str:
    return reverse(view, args=[slug], query=given(city=city, aspect=aspect != ROOT and aspect))


def period_url(restaurant: str, aspect: Slug, start: datetime.date | None, end: datetime.date | None) -> str:
    return reverse("over-time", args=[restaurant, aspect], query=given(start=start, end=end), fragment="sentences")


def compare_url(slugs: Sequence[str], since: datetime.date | None = None) -> str:
    return reverse("compare", query=[*(("r", slug) for slug in slugs), *given(since=since).items()])
