from datetime import date

import pytest

from ratings.models import Alias
from tests.known_readings import Says, rate, restaurant, review

pytestmark = pytest.mark.django_db


def reviewed(*periods):
    place = restaurant("Mill")
    for day, sentiment in periods:
        for _ in range(8):
            review(place, f"The wait was a {sentiment}.", Says("speed", sentiment, f"a {sentiment}"), date=day)
    rate()


def test_the_restaurant_page_calls_a_clear_fall_a_change(client):
    reviewed((date(2024, 6, 30), 5), (date(2024, 7, 1), 5), (date(2025, 6, 30), 1), (date(2026, 5, 31), 1))
    page = client.get("/restaurants/mill/").text
    assert "Since Jun 2025" in page
    assert "<b>Speed</b>" in page
    assert "↓ Worse" in page
    assert "/restaurants/mill/over-time/speed/?end=2025-05-31#sentences" in page


def test_a_wobble_is_charted_and_not_called_a_change(client):
    reviewed((date(2024, 6, 1), 4), (date(2026, 6, 1), 5))
    page = client.get("/restaurants/mill/").text
    assert 'class="timeline' in page
    assert "No score has clearly moved" in page


@pytest.mark.parametrize("day", [None, date(2026, 6, 1), date.min, date.max])
def test_with_no_dates_or_only_one_the_section_is_left_out(client, day):
    reviewed((day, 4))
    assert 'id="change"' not in client.get("/restaurants/mill/").text
    assert "Too little to chart" in client.get("/restaurants/mill/over-time/service/").text


def test_a_period_includes_its_first_and_last_day(client):
    reviewed((date(2023, 12, 31), 1), (date(2024, 1, 1), 2), (date(2024, 12, 31), 4), (date(2025, 1, 1), 5), (None, 3))
    response = client.get("/restaurants/mill/over-time/service/?start=2024-01-01&end=2024-12-31")
    assert [count for _, _, count in response.context["sides"]] == [8, 0, 8]


def test_old_slugs_work_and_wrong_ones_are_refused(client):
    reviewed((date(2024, 6, 1), 4))
    Alias.objects.create(slug="haste", aspect_id="speed")
    statuses = {
        "haste/": 200,
        "food-safety/": 404,
        "nope/": 404,
        "speed/?page=9": 404,
        "speed/?start=x": 400,
        "speed/?start=2025-01-02&end=2025-01-01": 400,
    }
    assert {path: client.get(f"/restaurants/mill/over-time/{path}").status_code for path in statuses} == statuses
