"""Times the restaurant, dish and category pages, and the API, on the site's own data, through the whole of Django.

Each kind of page is asked for at the restaurants with the most opinions and the longest menus, which are the slowest.
"""

import argparse
import gzip
import statistics
import sys
import time
from collections import defaultdict
from urllib.parse import urlencode

import eatery_site.wsgi  # noqa: F401 (sets Django up as a server does)

# isort: split

from django.core.cache import cache
from django.db import connection
from django.db.models import Count
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ratings.models import CategoryRating, Dish, DishRating, Opinion, Restaurant
from ratings.queries.trends.analyses import ANALYSES

AT_A_RESTAURANT = {
    "restaurant": "",
    "menu": "menu/",
    "sentences, overall": "aspects/restaurant/",
    "sentences, taste": "aspects/taste/?sign=bad",
    "reviews": "reviews/",
    "reviews, filtered": "reviews/?aspect=food&sign=good&q=very+good",
}


API_AT_A_RESTAURANT = {
    "restaurant": [""],
    "aspect tree": ["aspects/"],
    "menu": ["menu/", "menu/?sort=best&page_size=50"],
    "sentences": ["aspects/restaurant/", "aspects/taste/?sign=bad", "aspects/food/?start=2012-01-01"],
    "reviews": ["reviews/", "reviews/?aspect=food&sign=good&q=very+good"],
    "over time, safety, photos": ["aspects/restaurant/over-time/", "safety-reports/", "photos/"],
    "50 reviews or quotes": ["reviews/?page_size=50", "aspects/restaurant/?page_size=50"],
}
API_ELSEWHERE = {
    "search": ["restaurants/", "restaurants/?q=quiet+ramen+with+parking", "restaurants/?occasion=date&w.portion=4"],
    "50 search results": ["restaurants/?occasion=date&page_size=50"],
    "search aids": ["search/suggestions/?q=piz", "search/pins/", "search/options/", "search/highlights/"],
    "dish search": ["dishes/", "dishes/?q=chicken", "dishes/?q=piza"],
    "lists": ["aspects/", "occasions/", "cities/", "cuisines/", "trends/", "trends/cities/"],
    "list of categories": ["categories/", "categories/?drink=false&name=a"],
    "trends": [*(f"trends/{slug}/" for slug in ANALYSES), "trends/behind/"],
}


def largest(most: int) -> list[Restaurant]:
    ids: set[int] = set()
    for model in (Opinion, Dish):
        ids.update(
            model.objects.values("restaurant")
            .annotate(n=Count("pk"))
            .order_by("-n")
            .values_list("restaurant", flat=True)[:most]
        )
    return list(Restaurant.objects.filter(pk__in=ids))


def paths(most: int) -> dict[str, list[str]]:
    found = defaultdict(list)
    for place in largest(most):
        for kind, rest in AT_A_RESTAURANT.items():
            found[kind].append(place.get_absolute_url() + rest)
    found["dish"] = [rating.dish.get_absolute_url() for rating in DishRating.objects.order_by("-reviews")[:most]]
    for rating in CategoryRating.objects.filter(pooled=True).order_by("-reviews")[:most]:
        found["category at a restaurant"].append(
            f"{rating.restaurant.get_absolute_url()}categories/{rating.category_id}/"
        )
        found["category"].append(rating.category.get_absolute_url())
    found["dish search"] = ["/dishes/", "/dishes/?q=chicken", "/dishes/?q=piza", "/dishes/?q=spicy+ramen"]
    return found


def api_paths(most: int) -> dict[str, list[str]]:
    places = largest(most)
    found = defaultdict(list, API_ELSEWHERE)
    for kind, endings in API_AT_A_RESTAURANT.items():
        found[kind] = [f"restaurants/{place.slug}/{ending}" for place in places for ending in endings]
    found["review"] = [f"reviews/{review.pk}/" for place in places for review in place.reviews.visible()[:1]]
    found["what to eat"] = sorted({f"trends/cities/{place.city.slug}/" for place in places if place.city})
    for dish in DishRating.objects.order_by("-reviews").values_list("dish", flat=True)[:most]:
        found["dish"] += [f"dishes/{dish}/", f"dishes/{dish}/sentences/"]
    for rating in CategoryRating.objects.filter(pooled=True).order_by("-reviews")[:most]:
        category = f"categories/{rating.category_id}/"
        found["category"] += [category, f"{category}cities/", f"restaurants/{rating.restaurant.slug}/{category}"]
    compared = urlencode([("r", place.slug) for place in places[:5]])
    found["compare five"] = [f"compare/?{compared}", f"compare/changes/?{compared}"]
    return {f"API: {kind}": [f"/api/v1/{path}" for path in some] for kind, some in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="count this process's CPU time, for a busy machine")
    parser.add_argument("--restaurants", type=int, default=3)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", choices=["pages", "api"])
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    client = Client(SERVER_NAME="localhost")
    print(f"{Restaurant.objects.count():,} restaurants, {Opinion.objects.count():,} opinions")
    print("p50 ms  p95 ms  queries  KB  KB sent")
    kinds = {} if options.only == "api" else paths(options.restaurants)
    kinds |= {} if options.only == "pages" else api_paths(options.restaurants)
    for kind, urls in kinds.items():
        times, counts, pages = [], [], []
        for url in urls:
            cache.clear()  # or the API's throttle would count the whole run as one visitor
            if (response := client.get(url)).status_code != 200:
                sys.exit(f"{url} answered {response.status_code}")
            pages.append(response.content)
            with CaptureQueriesContext(connection) as queries:
                client.get(url)
            counts.append(len(queries))
            for _ in range(options.repeats):
                began = clock()
                client.get(url, headers={"Accept-Encoding": "gzip"})
                times.append((clock() - began) * 1000)
        if len(times) > 1:
            p95, longest = statistics.quantiles(times, n=20, method="inclusive")[-1], max(pages, key=len)
            sizes = f"{len(longest) / 1000:3.0f} {len(gzip.compress(longest)) / 1000:8.0f}"
            print(f"{statistics.median(times):6.0f} {p95:7.0f} {max(counts):8} {sizes}  {kind}")


if __name__ == "__main__":
    main()
