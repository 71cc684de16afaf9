"""The state of the results page's form, and the links that change one thing about a search."""

from dataclasses import dataclass, replace
from itertools import cycle

from django.urls import reverse

from ratings.models.occasions import HEAVIEST
from ratings.search.find import wider
from ratings.search.guide import Guide
from ratings.search.highlights import Highlights
from ratings.search.options import Options, by_name, options
from ratings.search.places import Label
from ratings.search.query import Query
from ratings.search.results import Filter, Results
from ratings.taxonomy import ROOT

USUAL_SLIDERS = ("food", "service", "ambience", "worthiness")
DISTANCES_KM = (0.5, 1.0, 2.0, 5.0, 10.0, 25.0)
# Each with the aspect that it needs scores for.
EXAMPLES = (
    ("{dish} in {city}", ROOT),
    ("somewhere quiet in {city}", "noise"),
    ("{dish} with friendly staff", "staff-behaviour"),
)


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    href: str
    chosen: bool


@dataclass(frozen=True, slots=True)
class Controls:
    """`carried` are the query's parameters that no visible field holds, and so go in hidden ones."""

    heading: str
    options: Options
    cities: tuple[Label, ...]
    cuisines: tuple[Label, ...]
    prices: list[int]
    aspects: tuple[Label, ...]
    distances: list[str]
    distance: str
    occasions: list[Choice]
    sliders: list[tuple[Label, int]]
    heaviest: int
    carried: list[tuple[str, str]]
    encoded: str
    with_unknown: str
    without_unknown: str
    wider: list[tuple[Filter, int]]
    unknown_address: bool


def link(query: Query) -> str:
    return f"{reverse('restaurants')}?{query.encoded()}".removesuffix("?")


def controls(guide: Guide, results: Results) -> Controls:
    """A field always offers its present value, with data or without, so that sending the form loses nothing."""
    query, catalogue = results.query, guide.catalogue
    offered = options(catalogue, query.city)
    weights = guide.weights(query)
    usual = [aspect for slug in USUAL_SLIDERS if (aspect := guide.live(slug)) in offered.aspects]
    preset = guide.occasions[query.occasion].weights if query.occasion else {}
    sliders = [slug for slug in guide.aspects if slug in (*usual, *preset, *weights)]
    rankable = (offered.aspects | {query.sort}) - ({ROOT} if query.sort != ROOT else set())
    hidden = {"name", "dish", "need", "at", "occasion", "unknown"}
    return Controls(
        heading=heading(results),
        options=offered,
        cities=by_name(list({*offered.cities, *([catalogue.cities[query.city]] if query.city else [])})),
        cuisines=by_name(list({*offered.cuisines, *(catalogue.cuisines[slug] for slug in query.cuisines[:1])})),
        prices=sorted({*offered.prices, *query.prices}),
        aspects=by_name([label for slug, label in guide.aspects.items() if slug in rankable]),
        distances=[f"{km:g}" for km in sorted({*DISTANCES_KM, query.within or DISTANCES_KM[0]})],
        distance=f"{query.within:g}" if query.within else "",
        occasions=occasions(guide, query) if offered.aspects else [],
        sliders=[(guide.aspects[slug], weights.get(slug, 0)) for slug in sliders],
        heaviest=HEAVIEST,
        carried=[
            *((name, value) for name, value in query.parameters() if name in hidden),
            *(("cuisine", slug) for slug in query.cuisines[1:]),
        ],
        encoded=query.encoded(),
        with_unknown=link(replace(query, unknown=True)),
        without_unknown=link(replace(query, unknown=False)),
        unknown_address=bool(query.where) and not catalogue.at_address(query.where, query.city),
        wider=[] if results.total else wider(guide, results),
    )


def occasions(guide: Guide, query: Query) -> list[Choice]:
    """Choosing the chosen one again lets go of it. Either way it replaces the order that the list had."""
    return [
        Choice(
            occasion.name,
            link(replace(query, occasion="" if slug == query.occasion else slug, weights={}, sort="")),
            slug == query.occasion,
        )
        for slug, occasion in guide.occasions.items()
    ]


def heading(results: Results) -> str:
    labels = {found.kind: found.label for found in reversed(results.filters)}
    if "Name" in labels:
        return f"Restaurants called “{labels['Name']}”"
    what = labels.get("Dish") or f"{labels.get('Cuisine', '')} restaurants".strip()
    return what[0].upper() + what[1:] + (f" in {labels['City']}" if "City" in labels else "")


def examples(guide: Guide, shown: Highlights) -> list[str]:
    """Searches to try, made of what the site has, so that they find something."""
    found = []
    for featured, (pattern, need) in zip(cycle(shown.featured), EXAMPLES):
        city = featured.city
        if city and featured.specialities and need in options(guide.catalogue, city.slug).aspects:
            found.append(pattern.format(dish=featured.specialities[0].name.lower(), city=city.name))
    return found
