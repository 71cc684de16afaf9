"""Every analysis, with the words that go with it. `chart` is the one way in, for pages, CSV and the API."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from ratings.queries.trends import cities, within
from ratings.queries.trends.charts import Chart, Panel, Unit
from ratings.queries.trends.stored import Trends
from ratings.scoring.trends.figures import FEWEST_TO_RANK
from ratings.taxonomy import ROOT, Slug

# With no city chosen, an analysis of cities one by one shows the largest.
LARGEST_CITIES = 6

NEEDS_OPINIONS = "It needs restaurants with a city, and reviews that judge this."
NEEDS_LEVELS = "It needs restaurants with a price level, and reviews of them."
NEEDS_PRICES = "It needs menus with prices, and reviews that name their dishes."
NEEDS_OTHERS = f"It needs {FEWEST_TO_RANK} restaurants in a city, as many elsewhere, and a clear difference."


@dataclass(frozen=True, slots=True)
class Analysis:
    """It sets cities side by side (`across`), or looks into each (`within`), and `pools` them if they are alike."""

    title: str
    about: str
    unit: Unit
    wanting: str
    across: Callable[[Trends, Slug], list[Panel]] | None = None
    within: Callable[[Trends, str, Slug], list[Panel]] | None = None
    pools: bool = False
    of_aspect: bool = False
    over_time: bool = False


ANALYSES = {
    "best-dishes": Analysis(
        "Best-rated dishes",
        "The kinds of dish that diners like most, with the surest bets first.",
        "score",
        "It needs a kind of dish that ten reviews judge, and mostly like.",
        within=within.best_dishes,
    ),
    "best-cuisines": Analysis(
        "Best-rated cuisines",
        "The cuisines whose dishes diners like most, with the surest bets first.",
        "score",
        "It needs restaurants with a cuisine, and ten reviews that mostly like their dishes.",
        within=within.best_cuisines,
    ),
    "rising-dishes": Analysis(
        "Rising dishes",
        "Dishes that a larger share of reviews name than a few years ago.",
        "points",
        "It needs dated reviews from two years or more, and a dish that they name clearly more than they did.",
        within=within.rising,
    ),
    "distinctive-dishes": Analysis(
        "Dishes that set a city apart",
        "How many times as likely a dish is to be named here as elsewhere.",
        "times",
        NEEDS_OTHERS,
        within=within.own_dishes,
    ),
    "distinctive-words": Analysis(
        "Words that set a city apart",
        "How many times as likely a word is here as elsewhere, in a sample of each restaurant’s reviews.",
        "times",
        NEEDS_OTHERS,
        within=within.own_words,
    ),
    "dishes-by-city": Analysis(
        "Dishes, by city", "How much diners like what they ate, from 1 to 5.", "score", NEEDS_OPINIONS, cities.dishes
    ),
    "aspects-by-city": Analysis(
        "Food, service and more, by city",
        "What diners say of it in each city, from 1 to 5.",
        "score",
        NEEDS_OPINIONS,
        cities.aspect,
        of_aspect=True,
    ),
    "stars-by-city": Analysis(
        "Stars, by city",
        "The stars that diners gave. No score of ours is made from them.",
        "stars",
        "It needs restaurants with a city, and reviews with stars.",
        cities.stars,
    ),
    "prices-by-city": Analysis(
        "What a dish costs, by city",
        "The mean menu price of the dishes that reviews name, without drinks.",
        "money",
        NEEDS_PRICES,
        cities.prices,
    ),
    "dishes-by-cuisine": Analysis(
        "Dishes, by cuisine",
        "How much diners like the dishes of each cuisine. A restaurant counts under each of its cuisines.",
        "score",
        "It needs restaurants with a cuisine, and reviews that judge their dishes.",
        within=within.cuisines,
        pools=True,
    ),
    "dishes-by-price": Analysis(
        "Dishes, by menu price",
        "Whether dearer dishes please more.",
        "score",
        NEEDS_PRICES,
        within=within.bands,
        pools=True,
    ),
    "dishes-by-price-level": Analysis(
        "Dishes, by price level",
        "Whether the dishes at dearer restaurants please more.",
        "score",
        NEEDS_LEVELS,
        within=within.levels,
        pools=True,
    ),
    "review-length": Analysis(
        "Review length, by price level",
        "Whether diners write more words about dearer restaurants.",
        "words",
        NEEDS_LEVELS,
        within=within.lengths,
        pools=True,
    ),
    "over-time": Analysis(
        "Year by year",
        "What each year’s reviews say, from 1 to 5. Restaurants that have since closed count too.",
        "score",
        "It needs dated reviews from two years or more that judge this.",
        within=within.years,
        of_aspect=True,
        over_time=True,
    ),
    "city-aspects": Analysis(
        "Strong and weak points",
        "From 1 to 5. Some things, such as cleanliness, mostly come up as complaints, so they are low everywhere.",
        "score",
        NEEDS_OPINIONS,
        within=within.aspects,
    ),
}


def chart(trends: Trends, slug: str, city: str = "", aspect: Slug = ROOT) -> Chart:
    """`slug` is among `ANALYSES`, `city` among `trends.towns` or empty, and `aspect` in the tree."""
    analysis = ANALYSES[slug]
    title = analysis.title
    if analysis.of_aspect:
        title = f"{trends.tree.label(aspect)}, {'year by year' if analysis.over_time else 'by city'}"
    panels = []
    if analysis.across:
        panels = analysis.across(trends, aspect)
    elif analysis.within:
        pooled = analysis.pools and trends.all_alike
        scopes = [city] if city or pooled else list(islice(trends.towns, LARGEST_CITIES))
        trends.load_cities(scopes)
        panels = [panel for scope in scopes for panel in analysis.within(trends, scope, aspect)]
    return Chart(slug, title, analysis.about, analysis.unit, analysis.over_time, panels, analysis.wanting)
