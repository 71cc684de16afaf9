"""From stated readings, through the real rating and snapshot, to the charts."""

import random
from datetime import date

import pytest

from ratings.models import History, MenuItem, Restaurant, Review, Tally, Trend
from ratings.pipeline import queue
from ratings.pipeline.ingest import ingest
from ratings.pipeline.trends.survey import first_imports
from ratings.queries.trends.analyses import chart
from ratings.queries.trends.stored import Trends
from ratings.sources.options import Options
from tests.known_readings import Says, rate, restaurant, review, votes

pytestmark = pytest.mark.django_db


def city(name, sentiment, restaurants=5, **fields):
    places = [restaurant(f"{name} {n}", name, **fields) for n in range(restaurants)]
    for place in places:
        votes(place, "taste", [sentiment] * 3)
    return places


def panels(slug, *scope):
    return {
        panel.title: [(row.name, row.value) for row in panel.rows] for panel in chart(Trends(), slug, *scope).panels
    }


def eaten(place, dish, sentiment, times=3, **fields):
    for _ in range(times):
        review(place, f"The {dish} was something.", Says("taste", sentiment, "something", dish), **fields)


def test_only_cities_of_one_source_with_enough_restaurants_are_ranked():
    city("Lisbon", 3, source="yelp")
    city("Porto", 4, source="yelp")
    city("Faro", 5, restaurants=4, source="yelp")
    city("Pune", 5, source="zomato")
    city("Leeds", 2, source="tripadvisor")
    rate()
    assert panels("dishes-by-city") == {
        "Cities reviewed on yelp": [("Porto", 4.0), ("Lisbon", 3.0)],
        "Cities from different sources": [("Leeds", 2.0), ("Pune", 5.0)],
        "Cities with few restaurants": [("Faro", 5.0)],
    }
    assert [panel.ranked for panel in chart(Trends(), "dishes-by-city").panels] == [True, False, False]


def test_cities_are_pooled_only_if_they_are_alike():
    city("Lisbon", 3, restaurants=2, source="yelp", price_level=2)
    city("Porto", 5, restaurants=2, source="yelp", price_level=2)
    rate()
    assert panels("dishes-by-price-level") == {"All cities": [("Moderate", 4.0)]}
    Restaurant.objects.filter(city__slug="porto").update(source="zomato")
    rate()
    assert panels("dishes-by-price-level") == {"Lisbon": [("Moderate", 3.0)], "Porto": [("Moderate", 5.0)]}


def test_with_no_site_recorded_each_list_of_restaurants_is_a_source(tmp_path):
    for folder, rows in {"a": "Mill,Leeds\nForge,York", "b": "Tasca,Porto"}.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "restaurants.csv").write_text(f"name,city\n{rows}\n")
    ingest([tmp_path], Options())
    sources = first_imports()
    mill, forge, tasca = (sources[Restaurant.objects.get(name=name).pk] for name in ("Mill", "Forge", "Tasca"))
    assert mill == forge != tasca


def test_hidden_reviews_count_nowhere_and_closed_places_only_in_the_past():
    here, gone = restaurant("Here"), restaurant("Gone", closed=True)
    for year in (2024, 2025):
        eaten(here, "soup", 4, date=date(year, 5, 1), stars=4)
        eaten(here, "soup", 1, date=date(year, 5, 1), stars=1, hidden=True)
        eaten(gone, "soup", 2, date=date(year, 5, 1), stars=2)
    rate()
    assert panels("dishes-by-city") == panels("stars-by-city") == {"Cities with few restaurants": [("Lisbon", 4.0)]}
    assert panels("over-time") == {"Lisbon": [("2024", 3.0), ("2025", 3.0)]}


def test_currencies_are_never_averaged_and_drinks_are_left_out():
    euros = restaurant("Tasca", menu=[("Lasagna", 12), ("Risotto", 24), ("Espresso", 1)])
    pounds = restaurant("Mill", menu=[("Lasagna", 90)])
    MenuItem.objects.filter(restaurant=pounds).update(currency="GBP")
    eaten(euros, "lasagna", 5, times=6)
    eaten(euros, "risotto", 2)
    eaten(euros, "espresso", 1)
    eaten(pounds, "lasagna", 3)
    rate()
    assert panels("prices-by-city") == {
        "Cities with few restaurants (EUR)": [("Lisbon", 16.0)],
        "Cities with few restaurants (GBP)": [("Lisbon", 90.0)],
    }
    assert panels("dishes-by-price") == {
        "All cities (EUR)": [("10 to 20 EUR", 5.0), ("20 to 30 EUR", 2.0)],
        "All cities (GBP)": [("50 to 100 GBP", 3.0)],
    }


def test_prices_with_no_currency_stay_within_their_city():
    for name, price in (("Lisbon", 12), ("Pune", 400)):
        eaten(restaurant(name, name, menu=[("Lasagna", price)]), "lasagna", 4)
    MenuItem.objects.update(currency="")
    rate()
    assert panels("prices-by-city") == {"Lisbon": [("Lisbon", 12.0)], "Pune": [("Pune", 400.0)]}
    assert panels("dishes-by-price") == {}


def test_review_length_counts_the_words_of_english_reviews():
    place = restaurant("Tasca", price_level=3)
    for text in ("One two.", "One two\nthree  four.", "One two three four five six."):
        review(place, text)
    review(place, "Uma palavra " * 50, language="pt")
    rate()
    assert panels("review-length") == {"All cities": [("Pricey", 4.0)]}


def test_new_restaurants_lift_the_yearly_figure_but_are_no_change():
    for n in range(5):
        old, new = restaurant(f"Old {n}"), restaurant(f"New {n}")
        eaten(old, "soup", 2, date=date(2024, 5, 1))
        eaten(old, "soup", 2, date=date(2025, 5, 1))
        eaten(new, "soup", 5, date=date(2025, 5, 1))
    rate()
    [panel] = chart(Trends(), "over-time").panels
    assert [row.value for row in panel.rows] == [2.0, 3.5]
    assert (panel.shift.size, panel.shift.restaurants, panel.shift.direction) == (0.0, 5, None)


def test_a_dish_that_catches_on_rises_sets_its_city_apart_and_is_suggested():
    for n in range(5):
        here, there = restaurant(f"Here {n}"), restaurant(f"There {n}", "Porto")
        eaten(here, "pizza", 2, date=date(2024, 5, 1))
        eaten(here, "ramen", 5, date=date(2025, 5, 1))
        eaten(here, "cheese", 5, date=None)
        eaten(there, "pizza", 4, times=2)
        eaten(there, "cheese", 4, times=2)
    rate()
    assert panels("rising-dishes") == {"Lisbon": [("Ramen", 100.0)]}
    assert panels("best-dishes", "lisbon") == {"Lisbon": [("Ramen", 5.0)]}
    assert [name for name, _ in panels("distinctive-dishes", "lisbon")["Lisbon"]] == ["Ramen"]


def test_food_safety_has_no_sums():
    votes(restaurant("Tasca"), "food-safety", [1, 1, 1])
    rate()
    assert set(Tally.objects.filter(measure="aspect").values_list("subject", flat=True)) == {"food", "restaurant"}
    assert "food-safety" not in str(list(Trend.objects.values_list("key", "content")))


def test_a_city_that_loses_its_reviews_leaves_the_snapshot():
    [place] = city("Porto", 4, restaurants=1)
    rate()
    Review.objects.all().delete()
    queue.touch([place.pk])
    rate()
    assert Trends().towns == {}
    assert not Trend.objects.filter(key__contains="porto").exists()


def test_neither_order_nor_batches_change_what_is_stored():
    chance = random.Random(0)
    written = [
        (f"Place {n % 4}", chance.choice(["pizza", "ramen"]), chance.randint(1, 5), date(2020 + n % 5, 1 + n % 12, 2))
        for n in range(50)
    ]

    def stored(reviews, batch):
        Restaurant.objects.all().delete()
        places = {name: restaurant(name) for name in dict.fromkeys(name for name, *_ in reviews)}
        for n, (name, dish, sentiment, day) in enumerate(reviews, 1):
            eaten(places[name], dish, sentiment, times=1, date=day)
            if n % batch == 0:
                rate()
        histories = History.objects.order_by("restaurant__slug").values_list("months", "words")
        return dict(Trend.objects.values_list("key", "content")), list(histories)

    first = stored(written, 50)
    assert first[0]["within:lisbon"]["years:taste"]
    assert first == stored(written[::-1], 25)
