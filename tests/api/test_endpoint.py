"""What holds for every endpoint."""

import json

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.throttling import SimpleRateThrottle

from ratings.models import Cuisine, Photo, Restaurant
from tests.known_readings import rate, restaurant, votes

BOTH = {"r": ["the-quay", "café-cellar"], "since": "2026-01-15"}


def test_every_endpoint_answers_as_described_and_without_hidden_reviews(api, readable):
    assert len(readable) > 25
    for path in readable:
        assert "SECRET" not in json.dumps(api.get(path, page_size=50, **BOTH)), path


def test_a_restaurant_with_no_data_has_every_endpoint(api, readable):
    for path in readable:
        if "the-quay" in path:
            api.get(path.replace("the-quay", "unreviewed"))
            api.get(path.replace("the-quay", "nowhere"), status=404)


def test_pages_join_up_to_the_whole_list(api, readable):
    for path in (path for path, parameters in readable.items() if "page" in parameters):
        whole = api.get(path, page_size=50)
        assert whole["count"] == len(whole["results"]) > 0, path
        page = api.get(path, page_size=max(1, whole["count"] // 2))
        assert page["previous"] is None
        results = page["results"]
        while page["next"]:
            results += (page := api.get(page["next"]))["results"]
        assert results == whole["results"], path
        api.get(path, page=2, page_size=50, status=404)
        assert list(api.get(path, page_size=51, status=400)["problems"]) == ["page_size"]


def test_the_number_of_queries_does_not_grow_with_the_data(api, readable):
    def counts(compared):
        found = {}
        for path in readable:
            api.get(path, **compared)
            cache.clear()  # or this might be the call at which the process reports its count
            with CaptureQueriesContext(connection) as queries:
                api.get(path, **compared)
            found[path] = len(queries)
        return found

    before = counts(BOTH)
    quay = Restaurant.objects.get(slug="the-quay")
    votes(quay, "portion", [4, 5, 2], "lasagna")
    votes(quay, "taste", [5, 5, 5], "lemonade")
    for n, city in enumerate(["Lisbon", "Lisbon", "Faro"]):
        votes(place := restaurant(f"New {n}", city, ["Lasagna", "Pizza"]), "taste", [4, 5, 4], "lasagna")
        cuisine = Cuisine.objects.create(slug=f"c{n}", name=f"C{n}")
        cuisine.restaurants.add(place, quay)
        Photo.objects.create(restaurant=quay, image=f"{n}.jpg", caption="Lasagna")
    rate()
    assert counts(BOTH | {"r": [*BOTH["r"], "new-0", "new-1", "new-2"]}) == before


def test_reading_is_limited_by_address_or_else_by_account(api, ines, monkeypatch):
    monkeypatch.setitem(SimpleRateThrottle.THROTTLE_RATES, "call", "1/minute")
    monkeypatch.setitem(SimpleRateThrottle.THROTTLE_RATES, "call with a token", "2/minute")
    for client, status in [(api, 200), (api, 429), (ines, 200), (ines, 200), (ines, 429)]:
        client.get("cities/", status=status)
    assert int(api.client.get("/api/v1/cities/")["Retry-After"]) <= 60
