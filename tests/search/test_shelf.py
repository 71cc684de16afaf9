import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.models import Dish, Restaurant
from ratings.pipeline import queue
from ratings.queries import dish_search
from ratings.search import shelf as shelving
from ratings.search.catalogue import Catalogue
from ratings.search.find import search
from ratings.search.guide import Guide
from ratings.search.query import Query
from ratings.search.shelf import shelf
from tests.search.town import build, restaurant, take_snapshot
from tests.servers import until


def found(text):
    return [match.place.name for match in search(Guide(), Query(), text).matches]


def contents(catalogue):
    """With texts for codes, which differ from one catalogue to another."""
    texts = list(catalogue.tables.codes)
    tables = {name: table for name, table in vars(catalogue.tables).items() if name != "codes"}
    return {
        name: sorted(
            str([texts[cell] if title in ("aspect", "category", "word") else cell for title, cell in zip(table, row)])  # noqa: B905
            for row in zip(*(column.tolist() for column in table.values()), strict=True)
        )
        for name, table in tables.items()
    }


def rename_dish(old, new):
    queue.touch([Dish.objects.get(name=old).restaurant_id])
    Dish.objects.filter(name=old).update(name=new)


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(shelving, "LARGE", 1)
    yield
    shelf.clear()


def test_an_updated_catalogue_equals_a_fresh_one_and_leaves_the_old_one_whole(town):
    old = Catalogue()
    before = contents(old)
    rename_dish("Garlic Fries", "Truffle Chips")
    Restaurant.objects.filter(name="Hush Noodle").delete()
    restaurant("Fresh Start", says={"noise": [5] * 4}, dishes=[("Duck Bao", "Bao", [5] * 4)])

    updated = Catalogue(old)

    assert contents(updated) == contents(Catalogue()) != before == contents(old)
    assert [updated.dishes.names.count(word) for word in ("garlic", "shoyu", "truffle", "ramen")] == [0, 0, 1, 3]


def test_a_change_has_only_its_own_restaurants_dishes_read_again(town):
    old = Catalogue()
    rename_dish("Garlic Fries", "Truffle Chips")
    with CaptureQueriesContext(connection) as queries:
        Catalogue(old)
    changed = Restaurant.objects.get(name="Thunder Bowl").pk
    of_rows = [query["sql"] for query in queries if 'rating"' in query["sql"]]
    assert len(of_rows) == 3
    assert all(f'"restaurant_id" IN ({changed})' in sql for sql in of_rows)


def test_a_large_catalogue_is_served_without_a_query_and_survives_a_deletion(town, large, monkeypatch):
    monkeypatch.setattr(shelving, "LOOK_EVERY_SECONDS", 3600)
    before = shelf.current()
    Restaurant.objects.filter(name="Thunder Bowl").delete()
    take_snapshot()
    with CaptureQueriesContext(connection) as queries:
        assert shelf.current() is before
    assert not queries
    assert found("ramen")[-2:] == ["Hush Noodle", "Three Raves"]
    dishes = dish_search.found(before, dish_search.dish_ids(before, "ramen"))
    assert {one.place.name for one in dishes} == {"Hush Noodle", "Three Raves"}


@pytest.mark.django_db(transaction=True)
def test_a_large_catalogue_catches_up_by_itself_even_after_a_failed_load(large, monkeypatch, caplog):
    monkeypatch.setattr(shelving, "LOOK_EVERY_SECONDS", 0.02)
    monkeypatch.setattr(shelving, "REST_FACTOR", 0)
    build()
    shelf.load_ahead()
    assert found("garlic fries") == ["Thunder Bowl"]
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE ratings_snapshot RENAME TO away")
        try:
            until(lambda: "could not load a newer one" in caplog.text)
        finally:
            cursor.execute("ALTER TABLE away RENAME TO ratings_snapshot")
    restaurant("Fresh Start", dishes=[("Duck Bao", "Bao", [5] * 4)])
    queue.touch([Restaurant.objects.get(name="Fresh Start").pk])
    until(lambda: found("duck bao") == ["Fresh Start"])
