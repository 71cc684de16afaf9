import pytest
from django.core.exceptions import ValidationError

from ratings.models import AspectRating, Dish, DishRating, Import, MenuItem, Restaurant, Review, User
from ratings.pipeline.deciding import moderation, restaurants
from ratings.pipeline.storing.turns import only_importer
from ratings.pipeline.undo import undo
from tests import known_readings as known

pytestmark = pytest.mark.django_db

LIDO = {"restaurant": "Lido", "city": "Lisbon", "address": "1 Rua Nova"}
BISTRO = {"restaurant": "Lido Bistro", "city": "Lisbon", "address": "Largo do Carmo 9"}
SHARED = {"text": "We both saw this one.", "date": "2024-01-02", "author": "ann"}
OWN = {"text": "Only the bistro’s file has this.", "date": "2024-03-04", "author": "bob"}


def merged(bring):
    bring({"a.csv": [LIDO | SHARED]})
    second = bring({"b.csv": [BISTRO | SHARED, BISTRO | OWN]})
    lido, bistro = Restaurant.objects.order_by("pk")
    moderation.hide(bistro.reviews.get(text=SHARED["text"]))
    restaurants.merge(bistro, lido)
    return Import.objects.get(pk=second.import_id)


def stored():
    return sorted(Review.objects.values_list("restaurant__name", "text", "hidden"))


def test_a_review_that_both_have_counts_once_and_stays_hidden(bring):
    merged(bring)
    assert stored() == [("Lido", OWN["text"], False), ("Lido", SHARED["text"], True)]


def test_a_later_file_of_the_duplicate_joins_the_merged_restaurant_and_doubles_nothing(bring):
    merged(bring)
    before = stored()
    bring({"c.csv": [BISTRO | OWN, BISTRO | SHARED, BISTRO | {"text": "A new one.", "date": "2025-01-01"}]})
    assert stored() == [("Lido", "A new one.", False), *before]
    assert list(Restaurant.objects.values_list("name", "address")) == [("Lido", "1 Rua Nova")]


def test_undoing_the_duplicates_import_leaves_what_the_other_supplies(bring):
    undo(merged(bring))
    assert stored() == [("Lido", SHARED["text"], True)]


def test_ratings_and_dishes_pool_and_old_links_lead_on(client):
    lido, bistro = known.restaurant("Lido", menu=["Ramen"]), known.restaurant("Bistro", menu=["Ramen", "Gyoza"])
    known.votes(lido, "taste", [5, 5], "ramen")
    known.votes(bistro, "taste", [1], "ramen")
    ann = User.objects.create(username="ann")
    known.review(lido, "Then.", author=ann, date=known.TODAY.replace(year=2020))
    known.review(bistro, "Now.", author=ann)
    known.rate()
    old_ramen, gyoza = bistro.dishes.get(name="Ramen").pk, bistro.dishes.get(name="Gyoza").pk
    restaurants.merge(bistro, lido)
    known.rate()
    ramen = Dish.objects.get(name="Ramen")
    assert (
        AspectRating.objects.get(aspect="taste").reviews == DishRating.objects.get(dish=ramen, aspect="").reviews == 3
    )
    assert lido.dishes.get(name="Gyoza").pk == gyoza
    assert MenuItem.objects.filter(restaurant=lido).count() == 3
    assert ann.reviews.get().text == "Now."
    assert client.get("/restaurants/bistro/reviews/?page=1").url == "/restaurants/lido/reviews/?page=1"
    assert client.get("/api/v1/restaurants/bistro/").url == "/api/v1/restaurants/lido/"
    assert client.get(f"/dishes/{old_ramen}/").url == ramen.get_absolute_url()
    assert client.get("/restaurants/nowhere/").status_code == 404


def test_a_merge_does_not_wait_for_a_running_import(settings):
    if "sqlite" not in settings.DATABASES["default"]["ENGINE"]:
        pytest.skip("one PostgreSQL connection may take its own lock twice")
    with only_importer(), pytest.raises(ValidationError, match="import is running"):
        restaurants.merge(known.restaurant("Lido"), known.restaurant("Bistro"))


def test_closed_outlasts_files_that_say_otherwise_and_their_undoing(bring):
    row = {"name": "Lido", "city": "Lisbon", "address": "1 Rua Nova", "cuisines": "Pizza"}
    bring({"restaurants.csv": [row | {"closed": "no"}]})
    restaurants.correct(Restaurant.objects.get(), {"closed": True})
    agreeing = bring({"restaurants.csv": [row | {"closed": "yes"}]})
    undo(Import.objects.get(pk=agreeing.import_id))
    assert Restaurant.objects.get().closed
