from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.known_readings import Says, rate, restaurant, review, votes

pytestmark = pytest.mark.django_db


def served(place, sentiment, day, times=6, **fields):
    for _ in range(times):
        review(place, f"The waiter was a {sentiment}.", Says("speed", sentiment, f"a {sentiment}"), date=day, **fields)


def rows(response):
    return {row.aspect: row for table in response.context["tables"] for row in table.rows}


def test_the_table_keeps_the_order_asked_for_and_rings_only_a_clear_leader(client):
    mill, forge = restaurant("Mill"), restaurant("Forge")
    votes(mill, "speed", [5] * 10)
    votes(forge, "speed", [1] * 10)
    votes(mill, "taste", [5, 5, 4])
    votes(forge, "taste", [4, 4, 4])
    votes(mill, "parking", [2] * 3)
    votes(mill, "food-safety", [1] * 3)
    rate()
    response = client.get("/compare/?r=mill&r=forge&r=mill")
    found = rows(response)
    assert [rating.score for rating in found["speed"].ratings] == pytest.approx([56 / 12, 16 / 12])
    assert [found[aspect].leader for aspect in ("speed", "taste", "parking")] == [0, None, None]
    assert "food-safety" not in found
    assert 'href="/restaurants/forge/aspects/speed/"><b>1.3</b>' in response.text


def test_a_closed_place_is_marked_and_does_not_lead(client):
    votes(restaurant("Mill", closed=True), "speed", [5] * 10)
    votes(restaurant("Forge"), "speed", [1] * 10)
    rate()
    response = client.get("/compare/?r=mill&r=forge")
    assert rows(response)["speed"].leader is None
    assert ">Closed<" in response.text


def test_adding_forgives_a_typo_and_keeps_the_date(client):
    for name in ("Mill", "Harbour <b>Forge", "Tasca"):
        restaurant(name)
    rate()
    response = client.get("/compare/?r=mill&since=2025-01-01&add=harbor")
    assert [href for _, href in response.context["offers"]] == ["/compare/?r=mill&r=harbour-bforge&since=2025-01-01"]
    assert "Harbour &lt;b&gt;Forge" in response.text
    assert "No other restaurant has a name like" in client.get("/compare/?r=mill&add=mill").text


def test_a_kept_address_still_shows_the_rest_when_one_is_gone(client):
    votes(restaurant("Mill"), "speed", [5] * 3)
    rate()
    response = client.get("/compare/?r=gone&r=mill")
    assert response.status_code == 404
    assert "no restaurant called “gone”" in response.text
    assert "speed" in rows(response)


def test_empty_states(client):
    assert "No restaurants to compare yet" in client.get("/compare/").text
    restaurant("Mill")
    assert "No scores yet" in client.get("/compare/?r=mill").text
    assert "It has no dated reviews" in client.get("/compare/?r=mill&since=9999-12-31").text


@pytest.mark.parametrize(
    "query", ["since=soon", "since=2025-02-30", "since=0001-01-01", "r=%00", "&".join(f"r={n}" for n in range(11))]
)
def test_wrong_parameters_are_refused(client, query):
    assert client.get(f"/compare/?{query}").status_code == 400


def test_what_changed_splits_on_the_very_day(client):
    mill = restaurant("Mill")
    served(mill, 5, date(2025, 2, 1))
    served(mill, 5, date(2025, 3, 14))
    served(mill, 1, date(2025, 3, 15))
    served(mill, 1, date(2025, 4, 1))
    served(mill, 5, date(2025, 3, 20), hidden=True)
    served(mill, 5, None)
    rate()
    [news] = client.get("/compare/?r=mill&since=2025-03-15").context["news"]
    assert [(move.aspect, move.direction) for move in news.moves.moved] == [
        *[("restaurant", "down"), ("service", "down"), ("speed", "down")]
    ]
    move = news.moves.moved[0]
    assert (move.before.score, move.after.score) == pytest.approx((66 / 14, 18 / 14))
    assert (news.reviews, len(news.complaints), news.praise) == (12, 3, [])


def test_a_few_bad_reviews_are_quoted_and_not_called_a_change(client):
    mill = restaurant("Mill")
    served(mill, 5, date(2024, 1, 1), times=20)
    kind = [Says("taste", 5, "Superb"), Says("decor", 5, "gorgeous"), Says("noise", 2, "loud")]
    review(mill, "Superb food in a gorgeous room. It was loud.", *kind)
    review(
        mill,
        "Tasty, lovely, but I was ill.",
        Says("taste", 5, "Tasty"),
        Says("mood", 5, "lovely"),
        Says("food-safety", 1, "ill"),
    )
    rate()
    response = client.get("/compare/?r=mill&since=2026-01-01")
    [news] = response.context["news"]
    assert [quote.text for quote in news.complaints] == ["It was loud."]
    assert [quote.text for quote in news.praise] == ["Superb food in a gorgeous room."]
    assert "too few reviews, before or since" in response.text


@pytest.mark.parametrize("view", ["", "&since=2025-03-15"])
def test_ten_restaurants_take_no_more_queries_than_two(client, view):
    for n in range(10):
        served(restaurant(f"Branch {n}"), 4, date(2025, 3, 20), times=3)
    rate()

    def queries(restaurants):
        with CaptureQueriesContext(connection) as made:
            response = client.get("/compare/?" + "&".join(f"r=branch-{n}" for n in range(restaurants)) + view)
        assert len(response.context["columns"]) == restaurants
        return len(made)

    assert queries(10) == queries(2)
