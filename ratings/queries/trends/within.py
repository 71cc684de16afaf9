"""The analyses of one city. Those that can pool cities do so when given none."""

from collections import defaultdict

from ratings.models.restaurants import PRICE_LEVELS
from ratings.models.trends import Measure
from ratings.queries.trends.charts import WORD, Panel, Row, Selection, Shift
from ratings.queries.trends.stored import Trends
from ratings.scoring.trends.bands import top_of
from ratings.scoring.trends.figures import FEWEST_TO_RANK, Figure, Topic, surest_first, worth_suggesting, years_topic
from ratings.taxonomy import Slug

ASPECT, NAMED = Measure.ASPECT.value, Measure.NAMED.value
# These only group other aspects.
GROUPINGS = ("others",)


def panel(trends: Trends, city: str, rows: list[Row], note: str = "", ranked: bool = False) -> list[Panel]:
    return [Panel(name_of(trends, city), rows, note, city, ranked=ranked)] if rows else []


def name_of(trends: Trends, city: str) -> str:
    return trends.towns[city].name if city else "All cities"


def cuisine_panel(trends: Trends, city: str, figures: list[Figure]) -> list[Panel]:
    dish = trends.tree.resolve("dish")
    return panel(trends, city, [Row.of(f, Selection(ASPECT, dish, city, cuisine=f.key)) for f in figures], ranked=True)


def cuisines(trends: Trends, city: str, _: Slug) -> list[Panel]:
    return cuisine_panel(trends, city, surest_first(trends.within(city, Topic.CUISINES)))


def best_cuisines(trends: Trends, city: str, _: Slug) -> list[Panel]:
    return cuisine_panel(trends, city, worth_suggesting(trends.within(city, Topic.CUISINES)))


def best_dishes(trends: Trends, city: str, _: Slug) -> list[Panel]:
    figures = trends.within(city, Topic.CATEGORIES)
    return panel(
        trends, city, [Row.of(f, Selection(Measure.CATEGORY.value, f.key, city)) for f in figures], ranked=True
    )


def levels(trends: Trends, city: str, _: Slug) -> list[Panel]:
    return by_level(trends, city, Topic.LEVELS, ASPECT, trends.tree.resolve("dish"))


def lengths(trends: Trends, city: str, _: Slug) -> list[Panel]:
    return by_level(trends, city, Topic.LENGTHS, Measure.LENGTH.value, "")


def by_level(trends: Trends, city: str, topic: Topic, measure: str, subject: str) -> list[Panel]:
    figures = trends.within(city, topic)
    rows = [Row.of(f, Selection(measure, subject, city, level=int(f.key)), PRICE_LEVELS[int(f.key)]) for f in figures]
    return panel(trends, city, rows)


def bands(trends: Trends, city: str, _: Slug) -> list[Panel]:
    of_currency = defaultdict(list)
    for figure in trends.within(city, Topic.BANDS):
        currency, _, band = figure.key.rpartition(":")
        of_currency[currency].append((int(band), figure))
    return [
        Panel(
            f"{name_of(trends, city)} ({currency or 'no currency given'})",
            [Row.of(f, Selection(Measure.BAND.value, f.key, city), band_name(f.key)) for _, f in sorted(figures)],
            city=city,
            currency=currency,
        )
        for currency, figures in sorted(of_currency.items())
    ]


def band_name(subject: str) -> str:
    """ "USD:10" is "10 to 20 USD". Raises ValueError for what is no band."""
    currency, _, band = subject.rpartition(":")
    bottom, top = int(band), top_of(int(band))
    return (f"{bottom:,} to {top:,} {currency}" if bottom else f"Under {top} {currency}").strip()


def aspects(trends: Trends, city: str, _: Slug) -> list[Panel]:
    """Broad aspects first, so that a shortened list still covers everything."""
    tree, found = trends.tree, {figure.key: figure for figure in trends.within(city, Topic.ASPECTS)}
    slugs = sorted((s for s in tree.nodes if s in found and s not in GROUPINGS), key=lambda s: len(tree.lineage(s)))
    return panel(trends, city, [Row.of(found[s], Selection(ASPECT, s, city), tree.label(s)) for s in slugs])


def years(trends: Trends, city: str, aspect: Slug) -> list[Panel]:
    rows = [
        Row.of(f, Selection(ASPECT, aspect, city, first_year=int(f.key), last_year=int(f.key)))
        for f in trends.within(city, years_topic(aspect))
    ]
    moved = next((shift(f, city) for f in trends.within(city, Topic.SHIFTS) if f.key == aspect), None)
    return [Panel(name_of(trends, city), rows, city=city, shift=moved)] if len(rows) > 1 else []


def shift(figure: Figure, city: str) -> Shift | None:
    if figure.restaurants < FEWEST_TO_RANK or figure.low is None or figure.high is None:
        return None
    earlier, recent = figure.detail["earlier"], figure.detail["recent"]
    return Shift(
        *(span(earlier), span(recent), figure.value, figure.low, figure.high, figure.restaurants),
        direction="up" if figure.low > 0 else "down" if figure.high < 0 else None,
        behind_earlier=Selection(ASPECT, figure.key, city, first_year=earlier[0], last_year=earlier[1]),
        behind_recent=Selection(ASPECT, figure.key, city, first_year=recent[0], last_year=recent[1]),
    )


def span(bounds: list[int]) -> str:
    return "–".join(map(str, dict.fromkeys(bounds)))


def rising(trends: Trends, city: str, _: Slug) -> list[Panel]:
    if not (figures := trends.within(city, Topic.RISING)):
        return []
    earlier, recent = figures[0].detail["earlier"], figures[0].detail["recent"]
    rows = [
        Row.of(
            figure,
            Selection(NAMED, figure.key, city, first_year=recent[0], last_year=recent[1]),
            note=f"from {figure.detail['before']:.1f}% to {figure.detail['after']:.1f}% of reviews"
            + ("" if figure.low is not None and figure.low > 0 else ", but perhaps only at a few places"),
        )
        for figure in figures
    ]
    return panel(trends, city, rows, f"{span(recent)} against {span(earlier)}.", ranked=True)


def own_dishes(trends: Trends, city: str, _: Slug) -> list[Panel]:
    return set_apart(trends, city, Topic.OWN_DISHES, NAMED)


def own_words(trends: Trends, city: str, _: Slug) -> list[Panel]:
    return set_apart(trends, city, Topic.OWN_WORDS, WORD)


def set_apart(trends: Trends, city: str, topic: Topic, measure: str) -> list[Panel]:
    rows = [Row.of(figure, Selection(measure, figure.key, city)) for figure in trends.within(city, topic)]
    if trends.towns[city].against_own_source:
        note = ""
    else:
        note = "Against cities from other sources, so some of this may be the review site’s habit, not the city’s."
    return panel(trends, city, rows, note, ranked=True)
