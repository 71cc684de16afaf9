"""What benchmarks/pages.py asks for: every GET page and endpoint, at its largest and at a typical size."""

from collections.abc import Iterator
from urllib.parse import urlencode

from django.db.models import Count

from annotation.models import Annotator, Campaign, Task
from ratings import models
from ratings.queries.categories import ranking
from ratings.queries.comparison import MOST_COMPARED
from ratings.queries.trends.analyses import ANALYSES
from ratings.search.shelf import shelf

API = "/api/v1"
SEARCHES = [
    *("", "q=piza", "q=spicy+chicken", "q=golden+hous", "q=cheap+italian+with+a+patio", "q=best+service"),
    *("q=quiet+ramen+with+parking+in+{town}", "city={city}", "city={city}&occasion=business", "q=pizza+near+{street}"),
    *("occasion=date&w.parking=3", "q=pizza&occasion=children", "at={point}&sort=nearest", "at={point}&within=2"),
    *("need=noise&need=parking&unknown=show", "q=quiet+ramen&where=nowhere", "price=1&need=noise&where=nowhere"),
    *("name=restaurant", "page={deep}"),
]
DISH_SEARCHES = ["", "q=chicken", "q=piza", "q=spicy+ramen", "q=chi", "q=salad&city={city}", "city={city}&page=2"]
SUGGESTIONS = ["q=ch", "q=ca&city={city}", "q=piz", "q=quiet+ram", "q=restau", "q=chiken+tika"]
BEHIND = ["", "city={city}", "city={city}&first_year={year}", "first_year={year}", "level=2", "page={deep}"]
BEHIND += [
    "measure=category&subject={kind}",
    "measure=stars",
    "cuisine={cuisine}",
    "measure=word&city={city}&subject=a",
]

# Each of these is both a page and an endpoint.
TWINS = [
    *(f"/restaurants/?{query}" for query in SEARCHES),
    *(f"/search/pins/?{query}" for query in ("", "occasion=date", "q=pizza&city={city}")),
    *(f"/search/suggestions/?{query}" for query in SUGGESTIONS),
    *(f"/dishes/?{query}" for query in DISH_SEARCHES),
    *(f"/categories/{{kind}}/?{query}" for query in ("", "city={city}", "page={last_of_kind}")),
    *("/dishes/{dish}/", "/dishes/{plain_dish}/", "/restaurants/{place_of_kind}/categories/{its_kind}/"),
    *("/trends/", "/trends/cities/", "/trends/cities/{city}/", "/compare/?{compared}", "/compare/?r={busiest}"),
    *(f"/trends/{slug}/{query}" for slug in ANALYSES for query in ("", "?city={city}")),
    *(f"/trends/behind/?{query}" for query in BEHIND),
    "/restaurants/{busiest}/aspects/restaurant/?page=2",
]
TWINS_AT_A_RESTAURANT = [
    *("", "menu/", "menu/?sort=best", "menu/?q=chicken", "aspects/restaurant/"),
    *("aspects/food/", "aspects/taste/?sign=bad", "reviews/", "reviews/?sign=bad", "reviews/?q=waiter"),
    "reviews/?aspect=food&sign=good&q=very+good",
]
PAGES = [
    *("/", "/method/", "/healthz", "/try/", "/flag/{review}/", "/account/sign-in/", "/account/sign-up/"),
    "/admin/login/",
    *("/restaurants/{busiest}/reviews/{review}/", "/dishes/{dish}/?aspect=taste&sign=bad"),
    *("/compare/", "/compare/?add=pizza", "/compare/?{compared}&since={year}-01-15"),
    *(f"/trends/{slug}.csv" for slug in ANALYSES),
]
PAGES_AT_A_RESTAURANT = ["aspects/food-safety/", "over-time/restaurant/", "over-time/food/?start={year}-01-01"]
ENDPOINTS = [
    *("/", "/docs/", "/schema/", "/aspects/", "/occasions/", "/cities/", "/cities/?cuisine={cuisine}", "/cuisines/"),
    *("/cuisines/?city={city}", "/categories/", "/categories/?drink=false&name=a", "/categories/?city={city}"),
    *("/categories/{kind}/cities/", "/search/options/", "/search/options/?city={city}", "/search/highlights/"),
    *("/restaurants/?occasion=date&page_size=50", "/reviews/{review}/", "/dishes/{dish}/sentences/"),
    "/compare/changes/?{compared}&since={year}-01-15",
]
ENDPOINTS_AT_A_RESTAURANT = [
    *("aspects/", "aspects/restaurant/over-time/", "aspects/food/?start={year}-01-01", "safety-reports/", "photos/"),
    *("reviews/?page_size=50", "aspects/restaurant/?page_size=50", "menu/?page_size=50"),
]
OWN = [
    *(
        "/account/",
        "/account/password/",
        "/account/delete/",
        "/account/email/",
        f"{API}/my-reviews/",
        "/restaurants/{busiest}/my-review/write/",
    ),
    *("/annotate/", "/annotate/guide/", "/annotate/task/", "/annotate/changes/", "/annotate/agreement/"),
    *("/annotate/review/", "/annotate/review/?settled=on", "/annotate/review/{disputed}/"),
]
ADMIN = [
    *("", "taxonomy/", "taxonomy/changes/", "taxonomy/export/", "taxonomy/import/", "taxonomy/aspects/restaurant/"),
    *("taxonomy/aspects/taste/", "taxonomy/aspects/food/move/?to=under:others", "weights/", "weights/restaurant/"),
    *("taxonomy/aspects/noise/merge/?into=mood", "occasions/", "occasions/new/", "occasions/{occasion}/", "imports/"),
    *("imports/{import}/undo/", "restaurants/", "restaurants/?q=the+pizza", "restaurants/?page={deep_by_30}"),
    *(f"restaurants/{{busiest_id}}/{part}" for part in ("", "duplicates/", "reviews/", "reviews/?q=waiter")),
    *(f"restaurants/{{longest_menu_id}}/{part}" for part in ("menu/", "menu/new/", "dishes/")),
    *("restaurants/{busiest_id}/merge/?duplicate={typical_id}", "menu-lines/{line}/", "reviews/{review}/"),
    *("dishes/{dish}/", "dishes/{plain_dish}/", "categories/", "categories/?q=chi", "categories/{kind}/"),
    *("categories/{kind}/?q=spicy", "flags/", "flags/?kind=misread", "operations/", "retraining/", "suggestions/"),
    *("people/", "people/?q=a", "people/new/", "people/{person}/", "annotation/campaigns/", "annotation/invitations/"),
    *("annotation/campaigns/new/", "annotation/campaigns/{campaign}/", "annotation/annotators/"),
    *("annotation/annotators/?sort=accuracy", "annotation/annotators/{annotator}/"),
]


def subjects() -> dict[str, object]:
    """What stands for each name in braces. It is None where the site has no such thing."""
    places = models.Restaurant.objects.filter(summary__isnull=False).order_by("-summary__reviews", "pk")
    busiest, typical = places[0], places[places.count() // 2]
    longest_menu, _ = models.Dish.objects.values_list("restaurant").annotate(n=Count("pk")).latest("n", "restaurant")
    city = models.City.objects.annotate(n=Count("restaurants")).latest("n", "pk")
    cuisine = models.Cuisine.objects.annotate(n=Count("restaurants")).order_by("-n").first()
    pooled = models.CategoryRating.objects.filter(pooled=True)
    kind, _ = pooled.values_list("category").annotate(n=Count("pk")).latest("n", "category")
    most_named = pooled.latest("reviews", "pk")
    located = city.restaurants.exclude(latitude=None).exclude(address="").order_by("pk").first()
    rated = models.Tally.objects.filter(measure="aspect", subject="restaurant", restaurant__closed=False).count()
    ids = {
        "occasion": models.Occasion.objects.all(),
        "import": models.Import.objects.all(),
        "line": models.MenuItem.objects.filter(restaurant=longest_menu),
        "plain_dish": models.Dish.objects.filter(restaurant=longest_menu),
        "review": busiest.reviews.visible(),
        "person": models.User.objects.all(),
        "campaign": Campaign.objects.all(),
        "annotator": Annotator.objects.all(),
        "disputed": Task.objects.for_reviewers(),
    }
    return {name: rows.order_by("pk").values_list("pk", flat=True).first() for name, rows in ids.items()} | {
        "busiest": busiest.slug,
        "busiest_id": busiest.pk,
        "next_busiest": places[1].slug,
        "typical": typical.slug,
        "typical_id": typical.pk,
        "longest_menu": models.Restaurant.objects.get(pk=longest_menu).slug,
        "longest_menu_id": longest_menu,
        "compared": urlencode([("r", place.slug) for place in places[:MOST_COMPARED]]),
        "city": city.slug,
        "town": city.slug.replace("-", "+"),
        "cuisine": cuisine and cuisine.slug,
        "point": located and f"{located.latitude:.3f},{located.longitude:.3f}",
        "street": located and "+".join(located.address.split()[1:3]),
        "kind": kind,
        "last_of_kind": max(1, len(ranking(shelf.current(), kind)) // 20),
        "place_of_kind": most_named.restaurant.slug,
        "its_kind": most_named.category_id,
        "dish": models.DishRating.objects.latest("reviews", "pk").dish_id,
        "year": busiest.summary.last_date and busiest.summary.last_date.year - 1,
        "deep": max(1, rated // 60),
        "deep_by_30": max(1, places.count() // 30),
    }


def at_restaurants(endings: list[str]) -> Iterator[str]:
    for place in ("busiest", "next_busiest", "longest_menu", "typical"):
        yield from (f"/restaurants/{{{place}}}/{ending}" for ending in endings)


def addresses() -> dict[str, list[str]]:
    """By the part of the site."""
    twins = [*TWINS, *at_restaurants(TWINS_AT_A_RESTAURANT)]
    patterns = {
        "pages": [*twins, *PAGES, *at_restaurants(PAGES_AT_A_RESTAURANT)],
        "api": [API + path for path in (*twins, *ENDPOINTS, *at_restaurants(ENDPOINTS_AT_A_RESTAURANT))],
        "account": OWN,
        "admin": [f"/admin/{path}" for path in ADMIN],
    }
    known = subjects()
    missing = [f"{{{name}}}" for name, value in known.items() if value is None]
    return {
        part: [*dict.fromkeys(path.format_map(known) for path in paths if not any(name in path for name in missing))]
        for part, paths in patterns.items()
    }
