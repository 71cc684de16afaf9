"""Matching with the real matcher, on reviews whose mentions are stated."""

import threading
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.models import Category, Dish, Mention, MenuItem, Photo, Restaurant, Review
from ratings.pipeline import pins, queue
from ratings.pipeline.match import match_restaurant
from ratings.pipeline.read import store_readings
from ratings.reading import results
from tests.known_readings import rate, restaurant, votes

pytestmark = pytest.mark.django_db


def name(place, text, times=3):
    votes(place, "dish", [5] * times, dish=text)


def set_menu(place, *names, complete=False):
    place.menu_items.all().delete()
    MenuItem.objects.bulk_create(MenuItem(restaurant=place, name=n, position=i) for i, n in enumerate(names))
    Restaurant.objects.filter(pk=place.pk).update(menu_complete=complete)
    queue.touch([place.pk])
    rate()


def links(place):
    return {str(m): (m.dish and m.dish.name, m.category_id) for m in place.mentions.all()}


def dishes(place):
    return {d.name: (d.on_menu, d.retired, d.mentions.count()) for d in place.dishes.all()}


@pytest.fixture
def place():
    place = restaurant("Ume", menu=[("Gyoza (6 pcs)", 6), ("Gyoza (12 pcs)", 11), "Chicken Karaage"])
    for text in ("gyoza", "miso ramen", "shoyu ramen", "ramen"):
        name(place, text)
    rate()
    return place


def test_mentions_link_to_the_menu_to_discovered_dishes_or_to_a_category(place):
    assert links(place) == {
        "gyoza": ("Gyoza", "dumplings"),
        "miso ramen": ("Miso Ramen", "ramen"),
        "shoyu ramen": ("Shoyu Ramen", "ramen"),
        "ramen": (None, "ramen"),
    }
    assert dishes(place) == {
        "Gyoza": (True, False, 3),
        "Chicken Karaage": (True, False, 0),
        "Miso Ramen": (False, False, 3),
        "Shoyu Ramen": (False, False, 3),
    }


def test_sizes_are_one_dish_with_a_range_of_prices(place):
    gyoza = place.dishes.get(name="Gyoza")
    assert (gyoza.lowest_price, gyoza.highest_price, gyoza.currency) == (Decimal(6), Decimal(11), "EUR")


def test_matching_again_writes_nothing(place):
    with CaptureQueriesContext(connection) as queries:
        match_restaurant(place.pk)
    assert [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))] == []


def test_a_discovered_dish_keeps_its_id_when_it_reaches_the_menu(place):
    miso = place.dishes.get(name="Miso Ramen")
    set_menu(place, "Gyoza", "Sapporo Miso Ramen")
    miso.refresh_from_db()
    assert (miso.name, miso.on_menu, miso.mentions.count() >= 3) == ("Sapporo Miso Ramen", True, True)


def test_a_discovered_dish_keeps_its_id_when_diners_settle_on_a_longer_name():
    place = restaurant("Mar")
    name(place, "octopus")
    rate()
    first = place.dishes.get()
    name(place, "grilled octopus")
    rate()
    assert list(place.dishes.values_list("pk", "name")) == [(first.pk, "Grilled Octopus")]


def test_a_renamed_dish_keeps_its_id_and_its_pins(place):
    gyoza = place.dishes.get(name="Gyoza")
    name(place, "little parcels", 1)
    pins.pin_spelling(place, "little parcel", gyoza)
    set_menu(place, "Pan-fried Gyoza", complete=True)
    gyoza.refresh_from_db()
    assert (gyoza.name, gyoza.retired, gyoza.mentions.count()) == ("Pan-fried Gyoza", False, 4)


def test_only_a_complete_menu_retires_a_dish_and_it_keeps_its_history(place):
    name(place, "chicken karaage", 1)
    rate()
    karaage = place.dishes.get(name="Chicken Karaage").pk
    set_menu(place, "Gyoza")
    assert dishes(place)["Chicken Karaage"] == (False, False, 1)
    set_menu(place, "Gyoza", complete=True)
    assert dishes(place)["Chicken Karaage"] == (False, True, 1)
    assert dishes(place)["Miso Ramen"] == (False, True, 3)
    set_menu(place, "Gyoza", "Chicken Karaage", complete=True)
    assert place.dishes.get(name="Chicken Karaage", on_menu=True, retired=False).pk == karaage


def test_an_admin_retires_a_dish_until_they_say_otherwise(place):
    gyoza = place.dishes.get(name="Gyoza")
    pins.withdraw(gyoza)
    set_menu(place, "Gyoza")
    assert dishes(place)["Gyoza"] == (True, True, 3)
    pins.withdraw(gyoza, withdrawn=False)
    rate()
    assert dishes(place)["Gyoza"] == (True, False, 3)


def test_the_order_of_menu_and_reviews_does_not_matter(place):
    other = restaurant("Sakura")
    for text in ("ramen", "shoyu ramen", "miso ramen", "gyoza"):
        name(other, text)
        rate()
    set_menu(other, "Gyoza (6 pcs)", "Gyoza (12 pcs)", "Chicken Karaage")
    assert (links(other), dishes(other)) == (links(place), dishes(place))


def test_taking_a_menu_back_leaves_no_trace(place):
    name(place, "chicken karaage", 1)
    rate()
    set_menu(place)
    assert dishes(place) == dict.fromkeys(["Gyoza", "Miso Ramen", "Shoyu Ramen"], (False, False, 3))


def test_a_correction_survives_a_new_menu_and_a_new_reading(place):
    mention = next(m for m in place.mentions.all() if str(m) == "ramen")
    shoyu = place.dishes.get(name="Shoyu Ramen")
    pins.correct_link(mention, shoyu)
    wider = results.Mention(results.Span(mention.start - 4, mention.end), results.Span(0, mention.end))
    store_readings({mention.review_id: results.Reading("en", (), (wider,))}, "newer")
    set_menu(place, "Miso Ramen")
    assert Mention.objects.get(review=mention.review).dish == shoyu


def test_a_correction_is_suspended_when_its_words_are_edited_away(place):
    mention = next(m for m in place.mentions.all() if str(m) == "ramen")
    pins.correct_link(mention, place.dishes.get(name="Shoyu Ramen"))
    Review.objects.filter(pk=mention.review_id).update(text=mention.review.text.replace("ramen", "gyoza"))
    rate()
    assert Mention.objects.get(pk=mention.pk).dish.name == "Gyoza"


def test_pinning_one_dishs_name_to_another_merges_them(place):
    pins.pin_spelling(place, "Shoyu Ramen", place.dishes.get(name="Miso Ramen"))
    rate()
    assert links(place)["shoyu ramen"] == ("Miso Ramen", "ramen")
    assert "Shoyu Ramen" not in dishes(place)


def test_a_pin_cannot_name_another_restaurants_dish(place):
    with pytest.raises(ValueError, match="another restaurant"):
        pins.pin_spelling(restaurant("Sakura"), "gyoza", place.dishes.first())


def test_a_pinned_category_holds_for_the_dish_and_its_mentions(place):
    pins.pin_category("gyozas", "bao")
    pins.pin_category("GYOZA", "dim-sum")
    rate()
    assert links(place)["gyoza"] == ("Gyoza", "dim-sum")
    assert Category.objects.get(pk="dim-sum").name == "Dim sum"
    with pytest.raises(ValueError, match="not a category"):
        pins.pin_category("gyoza", "parcels")


def test_hidden_reviews_discover_nothing(place):
    Review.objects.filter(pk=place.reviews.filter(text__contains="miso").first().pk).update(hidden=True)
    match_restaurant(place.pk)
    assert "Miso Ramen" not in dishes(place)


def test_captions_link_photos(place):
    captions = {"Gyoza": "Gyoza", "Delicious miso ramen!": "Miso Ramen", "The view": None, "": None}
    Photo.objects.bulk_create(Photo(restaurant=place, image="a.jpg", caption=caption) for caption in captions)
    match_restaurant(place.pk)
    assert dict(place.photos.values_list("caption", "dish__name")) == captions


def test_odd_menu_names_fit_their_columns():
    place = restaurant("Odd", menu=["&" * 250, "a &" * 83, "ﷺ" * 200, "???", " "])
    match_restaurant(place.pk)
    assert place.dishes.count() == 5
    assert all(len(dish.key) <= 250 for dish in place.dishes.all())


def test_a_worker_whose_inputs_have_changed_writes_nothing():
    place = restaurant("Ume", menu=["Gyoza"])
    changes = [lambda: queue.touch([place.pk])]

    def change_once_the_menu_is_read(execute, sql, *rest):
        if changes and "ratings_dishpin" in sql:
            changes.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(change_once_the_menu_is_read):
        match_restaurant(place.pk)
    assert (changes, dishes(place)) == ([], {})
    rate()
    assert dishes(place) == {"Gyoza": (True, False, 0)}


def test_a_deleted_restaurant_is_no_error():
    match_restaurant(404)
    assert not Dish.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_workers_at_once_do_no_harm():
    place = restaurant("Ume", menu=["Gyoza"])
    name(place, "gyoza")
    name(place, "baklava")
    together, errors = threading.Barrier(2), []

    def work():
        together.wait()
        try:
            match_restaurant(place.pk)
        except Exception as error:
            errors.append(error)
        finally:
            connection.close()

    workers = [threading.Thread(target=work) for _ in range(2)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert (errors, dishes(place)) == ([], {"Gyoza": (True, False, 3), "Baklava": (False, False, 3)})
