import pytest

from ratings.models import Aspect
from ratings.queries.aspects import Rank, rank_in_city, rated_tree, standing
from tests.known_readings import rate, restaurant, votes

pytestmark = pytest.mark.django_db


def neighbours(city, count, **levels):
    for number in range(count):
        place = restaurant(f"{city} {number}", city)
        for aspect, sentiment in levels.items():
            votes(place, aspect, [sentiment] * 3)


def root_of(place):
    rate()
    return rated_tree(place, Aspect.objects.taxonomy())


def slugs(aspects):
    return [aspect.slug for aspect in aspects]


def test_the_usual_level_is_that_of_the_citys_other_restaurants():
    neighbours("Lisbon", 3, offers=2)
    neighbours("Porto", 3, offers=5)
    votes(place := restaurant("Tasca"), "offers", [4] * 6)
    offers = root_of(place).find("offers")
    assert (offers.usual.mean, offers.usual.restaurants, offers.usual.in_city) == (pytest.approx(2), 3, True)
    assert offers.edge == pytest.approx((4 - 2) * 6 / 8)


def test_a_small_city_falls_back_to_everywhere_and_the_page_says_so(client):
    neighbours("Lisbon", 1, offers=1)
    neighbours("Porto", 3, offers=3)
    votes(place := restaurant("Tasca"), "offers", [5] * 3)
    usual = root_of(place).find("offers").usual
    assert (usual.mean, usual.restaurants, usual.in_city) == (pytest.approx(2.5), 4, False)
    assert "everywhere, as Lisbon has too few" in client.get(place.get_absolute_url()).text


def test_a_high_score_can_be_a_weakness_and_a_low_one_is_never_a_strength():
    neighbours("Lisbon", 3, offers=5, parking=1, worthiness=3)
    place = restaurant("Tasca")
    votes(place, "offers", [4] * 4)
    votes(place, "parking", [2, 3, 3, 3])
    votes(place, "worthiness", [5] * 4)
    found = standing(root_of(place))
    assert (slugs(found.strengths), slugs(found.weaknesses)) == (["worthiness"], ["offers"])


def test_a_strengths_score_is_never_shown_below_the_usual_level():
    neighbours("Lisbon", 2, offers=5)
    neighbours("Porto", 2, offers=4)
    votes(place := restaurant("Tasca"), "offers", [5] * 3)
    root = root_of(place)
    assert (root.find("offers").edge, root.find("offers").rating.score) == pytest.approx((0.3, 4.2))
    assert standing(root).strengths == []


def test_an_aspect_and_its_parent_are_one_finding():
    neighbours("Lisbon", 3, speed=4, accuracy=4)
    place = restaurant("Tasca")
    votes(place, "speed", [1] * 4)
    votes(place, "accuracy", [4] * 4)
    assert slugs(standing(root_of(place)).weaknesses) == ["speed"]


def test_a_lone_restaurant_stands_against_the_middle_of_the_scale(client):
    place = restaurant("Tasca", city=None)
    votes(place, "offers", [5] * 3)
    votes(place, "worthiness", [1] * 3)
    found = standing(root_of(place))
    assert (slugs(found.strengths), slugs(found.weaknesses)) == (["offers"], ["worthiness"])
    assert "too few other restaurants" in client.get(place.get_absolute_url()).text


def test_food_safety_has_no_place_in_the_tree():
    votes(place := restaurant("Tasca"), "food-safety", [1] * 3)
    assert slugs(root_of(place).walk()) == ["restaurant", "food"]


def test_closed_restaurants_leave_the_citys_ranking():
    neighbours("Lisbon", 3, taste=2)
    votes(restaurant("Better", "Lisbon"), "taste", [5] * 6)
    votes(shut := restaurant("Best", closed=True), "taste", [5] * 9)
    votes(place := restaurant("Tasca"), "taste", [4] * 4)
    assert rank_in_city(place, root_of(place)) == Rank(2, 5)
    assert rank_in_city(shut, root_of(shut)) is None
