import pytest

from ratings.models import Dish
from ratings.pipeline import pins
from ratings.queries import categories, dishes
from ratings.scoring.votes import Rating
from ratings.search.shelf import shelf
from tests.known_readings import rate, restaurant, votes

pytestmark = pytest.mark.django_db


def names(found):
    return [dish.name for dish in found]


@pytest.fixture
def place():
    place = restaurant("Tasca", menu=["Tiramisu", "Lasagna", "Gnocchi", "Minestrone", "Crème Brûlée", "Focaccia"])
    votes(place, "taste", [5] * 3, "tiramisu")
    votes(place, "taste", [5] * 7 + [4] * 7, "lasagna")
    votes(place, "taste", [1] * 3, "gnocchi")
    votes(place, "taste", [2] * 8, "minestrone")
    votes(place, "taste", [5] * 2, "focaccia")
    rate()
    return place


def test_a_long_record_outranks_three_raves_and_three_rants(place):
    picks = dishes.picks(dishes.named(place))
    assert names(picks.loved) == ["Lasagna", "Tiramisu"]
    assert names(picks.disappointing) == ["Minestrone", "Gnocchi"]
    assert [dish.popularity for dish in picks.mentioned] == [14, 8, 3, 3, 2]


def test_a_retired_dish_keeps_its_page_and_is_recommended_nowhere(place, client):
    lasagna = Dish.objects.get(name="Lasagna")
    assert categories.ranking(shelf.current(), lasagna.category_id) == [place.pk]
    pins.withdraw(lasagna)
    rate()
    assert "Lasagna" not in names(dishes.named(place))
    assert categories.ranking(shelf.current(), lasagna.category_id) == []
    assert "No dish fits" in client.get("/dishes/?q=lasagna").text
    assert "No longer served" in client.get(lasagna.get_absolute_url()).text


@pytest.mark.parametrize("words", ["creme brulee", "BRÛLÉES", "the crem"])
def test_the_menu_is_searched_without_accents_or_plurals(place, words):
    assert names(dishes.rated(dishes.menu(place, words))) == ["Crème Brûlée"]


def test_bare_mentions_show_as_any_and_dishes_off_the_menu_as_named_by_diners():
    place = restaurant("Menya", menu=["Shoyu Ramen", "Miso Ramen", "Tonkotsu Ramen"])
    votes(place, "taste", [5] * 5, "ramen")
    votes(place, "taste", [5] * 4, "gyoza")
    rate()
    found = [(dish.name, dish.named_by_diners) for dish in dishes.named(place)]
    assert found == [("Ramen (any)", False), ("Gyoza", True)]
    assert names(dishes.rated(dishes.menu(place, "gyozas"))) == ["Gyoza"]


def test_neither_a_bare_ingredient_nor_a_dish_that_divides_diners_is_one_to_skip():
    divisive = dishes.RatedDish(1, "Tripe", "tasca", None, 6, Rating(2.8, 2, 3.6, positive=3, negative=3))
    poor = Rating(2, 1.5, 2.5, negative=6)
    kinds = [dishes.RatedDish(None, kind, "tasca", kind, 6, poor) for kind in ("chicken", "ramen")]
    assert names(dishes.picks([divisive, *kinds]).disappointing) == ["ramen"]


def test_a_category_is_ranked_across_a_citys_open_restaurants():
    for name, city, sentiments, closed in [
        ("Raves", "Lisbon", [5] * 3, False),
        ("Steady", "Lisbon", [5, 4] * 8, False),
        ("Thin", "Lisbon", [5], False),
        ("Shut", "Lisbon", [5] * 20, True),
        ("Far", "Porto", [5] * 20, False),
    ]:
        votes(restaurant(name, city, ["Miso Ramen"], closed=closed), "taste", sentiments, "miso ramen")
    rate()
    ranked = categories.contenders(categories.ranking(shelf.current(), "ramen", "lisbon"), "ramen")
    assert [(each.restaurant_name, names(each.dishes)) for each in ranked] == [
        ("Steady", ["Miso Ramen"]),
        ("Raves", ["Miso Ramen"]),
        ("Thin", []),
    ]
    cities = categories.cities_with(shelf.current(), "ramen")
    assert [(city.slug, city.restaurants) for city in cities] == [("lisbon", 3), ("porto", 1)]


def test_a_drink_does_not_crowd_out_the_food_to_skip(place):
    votes(place, "drinks-price", [1] * 9, "espresso")
    rate()
    found = dishes.named(place)
    assert "Espresso" in names(found)
    assert names(dishes.picks(found).disappointing) == ["Minestrone", "Gnocchi"]


def test_a_dish_that_bears_its_categorys_name_is_not_listed_twice():
    bakery = restaurant("Padaria")
    votes(bakery, "taste", [5] * 9, "croissants")
    votes(bakery, "taste", [4], "ham and cheese croissant")
    rate()
    assert bakery.category_ratings.filter(pooled=False).exists()
    assert names(dishes.named(bakery)) == ["Croissants"]
