"""Cities side by side. Only those that are alike are ranked: a gap between review sites says little of the cities."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ratings.models.trends import Measure
from ratings.queries.trends.charts import Panel, Row, Selection
from ratings.queries.trends.stored import Trends
from ratings.scoring.trends.figures import FEWEST_TO_RANK, Figure, surest_first
from ratings.taxonomy import Slug

RANKED = "Where the bands overlap, the order may be chance."
UNALIKE = "From A to Z, and not a ranking: each was collected on its own, and every review site has habits of its own."
FEW = f"From A to Z, and not a ranking: under {FEWEST_TO_RANK} restaurants cannot speak for a city."


def aspect(trends: Trends, slug: Slug) -> list[Panel]:
    return list(side_by_side(trends, trends.by_city(Measure.ASPECT, slug), Selection(Measure.ASPECT.value, slug)))


def dishes(trends: Trends, _: Slug) -> list[Panel]:
    return aspect(trends, trends.tree.resolve("dish"))


def stars(trends: Trends, _: Slug) -> list[Panel]:
    return list(side_by_side(trends, trends.by_city(Measure.STARS), Selection(Measure.STARS.value)))


def prices(trends: Trends, _: Slug) -> list[Panel]:
    """Each currency apart. Prices that name none may be in any, so each such city stands alone."""
    panels = []
    for currency, figures in sorted(trends.by_subject_and_city(Measure.PRICE).items()):
        behind = Selection(Measure.PRICE.value, currency)
        if currency:
            found = side_by_side(trends, figures, behind, dearest_first=True)
            panels += [replace(panel, title=f"{panel.title} ({currency})", currency=currency) for panel in found]
        else:
            note = "Its menus do not say which currency they are in."
            panels += [Panel(f.name, [Row.of(f, replace(behind, city=f.key))], note, f.key) for f in figures]
    return panels


def side_by_side(
    trends: Trends, figures: list[Figure], behind: Selection, dearest_first: bool = False
) -> Iterator[Panel]:
    def rows(group: list[Figure], with_site: bool = True) -> list[Row]:
        return [
            Row.of(figure, replace(behind, city=figure.key), note=trends.towns[figure.key].site if with_site else "")
            for figure in group
        ]

    def by_name(figure: Figure) -> str:
        return figure.name.casefold()

    of_source: dict[str, list[Figure]] = defaultdict(list)
    few: list[Figure] = []
    for figure in sorted(figures, key=lambda figure: (-figure.restaurants, figure.key)):
        if town := trends.towns.get(figure.key):
            (of_source[town.source] if figure.restaurants >= FEWEST_TO_RANK else few).append(figure)

    for alike in of_source.values():
        if len(alike) > 1:
            site = trends.towns[alike[0].key].site
            order = sorted(alike, key=lambda figure: -figure.value) if dearest_first else surest_first(alike)
            title = f"Cities reviewed on {site}" if site else "Cities collected together"
            yield Panel(title, rows(order, with_site=False), RANKED, ranked=True)
    if alone := [alike[0] for alike in of_source.values() if len(alike) == 1]:
        title, note = ("Cities from different sources", UNALIKE) if len(alone) > 1 else ("No city to compare with", "")
        yield Panel(title, rows(sorted(alone, key=by_name)), note)
    if few:
        yield Panel("Cities with few restaurants", rows(sorted(few, key=by_name)), FEW)
