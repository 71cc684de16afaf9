import pytest
from django.core.exceptions import ValidationError

from ratings.models import Category, CategoryRating, Dish, DishRating, Progress
from ratings.pipeline import queue
from ratings.pipeline.deciding import categories, dishes
from tests import known_readings as known

pytestmark = pytest.mark.django_db


@pytest.fixture
def place():
    place = known.restaurant("Lido", menu=["Tonkotsu Ramen", "Gyoza", "Potstickers"])
    known.votes(place, "taste", [5, 5], "tonkotsu ramen")
    known.votes(place, "taste", [4], "gyoza")
    known.votes(place, "taste", [2, 2], "potstickers")
    known.votes(place, "taste", [3, 3, 3], "tiramisu")
    known.rate()
    return place


def dish(name):
    return Dish.objects.get(name=name)


def reviews(place):
    """By dish, after two more matchings: a decision must hold through any number."""
    for _ in range(2):
        known.rate()
        queue.touch([place.pk])
    known.rate()
    rated = dict(DishRating.objects.filter(aspect="").values_list("dish", "reviews"))
    return {one.name: rated.get(one.pk, 0) for one in place.dishes.all()}


AT_FIRST = {"Tonkotsu Ramen": 2, "Gyoza": 1, "Potstickers": 2, "Tiramisu": 3}


def test_two_dishes_of_the_menu_merge_and_part_again(place):
    dishes.merge(dish("Potstickers"), dish("Gyoza"))
    assert reviews(place) == {"Tonkotsu Ramen": 2, "Gyoza": 3, "Tiramisu": 3}
    dishes.forget_name(place.dish_pins.get())
    assert reviews(place) == AT_FIRST


def test_a_discovered_dish_merges_into_one_of_the_menu_but_not_the_reverse(place):
    with pytest.raises(ValidationError, match="the other way"):
        dishes.merge(dish("Gyoza"), dish("Tiramisu"))
    dishes.merge(dish("Tiramisu"), dish("Gyoza"))
    assert reviews(place) == {"Tonkotsu Ramen": 2, "Gyoza": 4, "Potstickers": 2}


@pytest.mark.parametrize("old", ["Tonkotsu Ramen", "Tiramisu"])
def test_a_renamed_dish_keeps_its_page_and_answers_to_both_names(place, old):
    pk = dish(old).pk
    dishes.rename(dish(old), "Cloud Nine")
    known.votes(place, "taste", [5], "cloud nine")
    found = reviews(place)
    assert (dish("Cloud Nine").pk, found["Cloud Nine"], old in found) == (pk, AT_FIRST[old] + 1, False)


def test_another_name_brings_its_mentions_and_a_split_takes_them_away(place):
    known.votes(place, "taste", [1], "number seven")
    dishes.add_name(dish("Gyoza"), "Number Seven")
    assert reviews(place) == AT_FIRST | {"Gyoza": 2}
    dishes.split(dish("Gyoza"), ["number seven"], "Secret Special")
    assert reviews(place) == AT_FIRST | {"Secret Special": 1}


def test_a_name_that_another_dish_has_is_refused(place):
    with pytest.raises(ValidationError, match="merge them"):
        dishes.rename(dish("Gyoza"), "potsticker")


def test_a_promoted_dish_keeps_its_page_and_is_promoted_once(place):
    before = dish("Tiramisu")
    dishes.promote(before)
    with pytest.raises(ValidationError, match="already"):
        dishes.promote(before)
    assert reviews(place) == AT_FIRST
    assert (dish("Tiramisu").pk, dish("Tiramisu").on_menu) == (before.pk, True)


def pooled(place):
    reviews(place)
    return dict(CategoryRating.objects.filter(pooled=True).values_list("category", "reviews"))


def test_categories_merge_and_part_again_and_the_old_link_leads_on(place, client):
    before = pooled(place)
    tiramisu, ramen = dish("Tiramisu").category, dish("Tonkotsu Ramen").category
    categories.merge(tiramisu, ramen)
    after = pooled(place)
    assert (after[ramen.pk], tiramisu.pk in after) == (5, False)
    assert client.get(tiramisu.get_absolute_url()).url == ramen.get_absolute_url()
    categories.unmerge(tiramisu)
    assert pooled(place) == before


def test_a_category_is_matched_again_only_where_it_is_named(place):
    bare, listed, neither = known.restaurant("Kobe"), known.restaurant("Nara", menu=["Ramen"]), known.restaurant("Oslo")
    known.votes(bare, "taste", [5], "ramen")
    known.votes(neither, "taste", [5], "pizza")
    known.rate()
    ramen, tiramisu = dish("Tonkotsu Ramen").category, dish("Tiramisu").category

    def after(decide):
        decide()
        assert set(Progress.objects.stale().values_list("pk", flat=True)) == {place.pk, bare.pk, listed.pk}
        known.rate()
        return {*bare.mentions.values_list("category", flat=True), listed.dishes.get().category_id}

    assert after(lambda: categories.merge(ramen, tiramisu)) == {tiramisu.pk}
    assert after(lambda: categories.unmerge(Category.with_merged.get(pk=ramen.pk))) == {ramen.pk}
    categories.regroup(["ramen"], "Soups of ours")
    known.rate()
    queue.touch([place.pk])
    assert after(lambda: categories.unpin(Category.objects.get(name="Soups of ours").pins.get())) == {ramen.pk}


def test_a_category_splits_into_a_new_one_whose_name_can_change(place):
    categories.rename(categories.regroup(["potstickers"], "Fried parcels"), "Parcels")
    assert pooled(place)["fried-parcels"] == 2
    assert Category.objects.get(pk="fried-parcels").name == "Parcels"
