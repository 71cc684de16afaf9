"""`api` is a client that fails on any answer that the published schema does not describe."""

import datetime
import json
import re
from functools import cache

import pytest
from django.test import Client
from drf_spectacular.renderers import OpenApiJsonRenderer
from jsonschema import Draft202012Validator

from ratings.api.docs import rendered_schema
from ratings.models import Cuisine, Dish, Photo, User
from tests import demo_data
from tests.known_readings import Says, rate, restaurant, review, votes


@cache
def published():
    return json.loads(rendered_schema(OpenApiJsonRenderer))


def check_against_schema(response):
    path = "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", response.wsgi_request.resolver_match.route)
    described = published()["paths"][path][response.request["REQUEST_METHOD"].lower()]["responses"]
    if "content" not in (answer := described[str(response.status_code)]):
        assert response.content == b""
        return
    schema = answer["content"][response["Content-Type"]]["schema"] | {"components": published()["components"]}
    Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(response.json())


class Api:
    def __init__(self, token=None):
        self.client = Client(headers={"Authorization": f"Token {token}"} if token else {})

    def send(self, method, path, body=None, status=200, content_type="application/json"):
        url = path if path.startswith("http") else f"/api/v1/{path}"
        response = getattr(self.client, method)(
            url, body, **({} if method == "get" else {"content_type": content_type})
        )
        assert response.status_code in (status if isinstance(status, tuple) else [status]), (url, response.content)
        check_against_schema(response)
        return response.json() if response.content else None

    def get(self, path, status=200, **parameters):
        return self.send("get", path, parameters, status)


@pytest.fixture
def schema():
    return published()


@pytest.fixture
def api(db):
    return Api()


@pytest.fixture
def api_as(db):
    return lambda name: Api(User.objects.get_or_create(username=name)[0].replace_token())


@pytest.fixture
def ines(api_as):
    return api_as("ines")


@pytest.fixture(scope="session")
def lisbon_rows():
    return {}


@pytest.fixture
def lisbon(db, lisbon_rows):
    """Built once; later tests get a copy of the rows."""
    if lisbon_rows:
        demo_data.restore(lisbon_rows)
    else:
        build_lisbon()
        lisbon_rows.update(demo_data.stored_rows())


def build_lisbon():
    italian = Cuisine.objects.create(slug="italian", name="Italian")
    menu = [("Lasagna", 12), ("Tiramisu", 6), ("Lemonade", 3)]
    quay = restaurant("The Quay", menu=menu, price_level=2, address="1 Rua Nova", latitude=38.7, longitude=-9.1)
    quay.cuisines.add(italian)
    votes(quay, "taste", [5] * 8, "lasagna")
    votes(quay, "taste", [1, 1, 2], "tiramisu")
    votes(quay, "taste", [4], "lemonade")
    votes(quay, "noise", [1, 2, 1])
    for year, words, sentiment in [(2024, "rude", 1), (2026, "kind", 5)] * 10:
        said = Says("staff-behaviour", sentiment, words)
        review(quay, f"The staff were {words}.", said, date=datetime.date(year, 3, 1), stars=sentiment)
    for _ in range(3):
        review(quay, "It gave us food poisoning.", Says("food-safety", 1, "food poisoning"))
    hidden = review(quay, "The lasagna was SECRET.", Says("taste", 1, "SECRET", "lasagna"), hidden=True)
    Photo.objects.create(restaurant=quay, image="lasagna.jpg", caption="Lasagna")
    Photo.objects.create(restaurant=quay, review=hidden, image="SECRET.jpg", caption="Lasagna")

    cellar = restaurant("Café Cellar", menu=[("Lasagna", 9)], price_level=1)
    cellar.cuisines.add(italian)
    votes(cellar, "taste", [3, 3, 2], "lasagna")
    votes(cellar, "noise", [5, 5, 5])
    votes(restaurant("Ribeira", "Porto", menu=["Lasagna"]), "taste", [4, 4], "lasagna")
    votes(restaurant("Gone", closed=True, menu=["Lasagna"]), "taste", [5] * 3, "lasagna")
    restaurant("Unreviewed", city=None)
    rate()


@pytest.fixture
def lasagna(lisbon):
    return Dish.objects.get(restaurant__slug="the-quay", name="Lasagna").pk


@pytest.fixture
def readable(schema, lasagna):
    """Every described GET that needs no token, as a path that finds something, with its query's parameters."""
    first_review = Dish.objects.get(pk=lasagna).restaurant.reviews.earliest("pk").pk
    slugs = {"restaurants": "the-quay", "categories": "lasagna", "trends": "dishes-by-city"}
    found = {}
    for path, operations in schema["paths"].items():
        if "get" in operations and "security" not in operations["get"]:
            path = path.removeprefix("/api/v1/")
            slug = "lisbon" if path.startswith("trends/cities/") else slugs.get(path.split("/")[0])
            pk = lasagna if path.startswith("dishes/") else first_review
            filled = path.format(slug=slug, id=pk, aspect="restaurant", category="lasagna")
            found[filled] = [p["name"] for p in operations["get"].get("parameters", []) if p["in"] == "query"]
    return found
