"""Times the restaurant, dish and category pages on the site's own data, through the whole of Django.

Each kind of page is asked for at the restaurants with the most opinions and the longest menus, which are the slowest.
"""

import argparse
import gzip
import os
import statistics
import sys
import time
from collections import defaultdict

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
django.setup()

from django.db import connection  # noqa: E402
from django.db.models import Count  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from ratings.models import CategoryRating, Dish, DishRating, Opinion, Restaurant  # noqa: E402

AT_A_RESTAURANT = {
    "restaurant": "",
    "menu": "menu/",
    "sentences, overall": "aspects/restaurant/",
    "sentences, taste": "aspects/taste/?sign=bad",
    "reviews": "reviews/",
    "reviews, filtered": "reviews/?aspect=food&sign=good&q=very+good",
}


def paths(most: int) -> dict[str, list[str]]:
    ids: set[int] = set()
    for model in (Opinion, Dish):
        ids.update(
            model.objects.values("restaurant")
            .annotate(n=Count("pk"))
            .order_by("-n")
            .values_list("restaurant", flat=True)[:most]
        )
    found = defaultdict(list)
    for place in Restaurant.objects.filter(pk__in=ids):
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="count this process's CPU time, for a busy machine")
    parser.add_argument("--restaurants", type=int, default=3)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    client = Client(SERVER_NAME="localhost")
    print(f"{Restaurant.objects.count():,} restaurants, {Opinion.objects.count():,} opinions")
    print("p50 ms  p95 ms  queries  KB  KB sent")
    for kind, urls in paths(options.restaurants).items():
        times, counts, pages = [], [], []
        for url in urls:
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
            p95, largest = statistics.quantiles(times, n=20, method="inclusive")[-1], max(pages, key=len)
            sizes = f"{len(largest) / 1000:3.0f} {len(gzip.compress(largest)) / 1000:8.0f}"
            print(f"{statistics.median(times):6.0f} {p95:7.0f} {max(counts):8} {sizes}  {kind}")


if __name__ == "__main__":
    main()
