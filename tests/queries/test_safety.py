import datetime

import pytest

from ratings.models import Aspect
from ratings.queries.overview import overview
from ratings.queries.safety import is_violation
from tests.known_readings import Says, rate, restaurant, review


def reports_of(place):
    rate()
    return overview(place, Aspect.objects.taxonomy()).reports


def test_only_sure_recent_complaints_are_reported_each_review_once(db, client):
    place = restaurant("Tasca")
    ill = Says("food-safety", 1, "ill")
    review(place, "I was ill. A hair too.", ill, Says("food-safety", 1, "hair"), date=datetime.date(2020, 3, 1))
    review(place, "Long ago I was ill.", ill, date=datetime.date(2018, 2, 1))
    review(place, "Who knows when I was ill.", ill, date=None)
    review(place, "Perhaps I was ill.", ill._replace(confidence=0.6), date=datetime.date(2020, 1, 1))
    review(place, "Never once ill.", ill._replace(sentiment=4), date=datetime.date(2020, 1, 1))
    review(place, "Abuse, and ill.", ill, date=datetime.date(2020, 1, 1), hidden=True)
    review(place, "Few vegan options.", Says("dietary", 2, "Few"), date=datetime.date(2020, 1, 1))
    review(place, "They ignored my allergy.", Says("dietary", 1, "ignored"), date=datetime.date(2018, 4, 1))
    reports = reports_of(place)
    assert [quote.text for quote in reports.quotes] == ["I was ill. A hair too.", "They ignored my allergy."]
    for url in ("/restaurants/tasca/", "/restaurants/tasca/aspects/food-safety/"):
        assert "2 of 5 reviews</strong> since Mar 2018" in client.get(url).text


def test_with_no_dates_at_all_every_review_is_among_the_latest(db):
    review(place := restaurant("Tasca"), "I was ill.", Says("food-safety", 1, "ill"), date=None)
    reports = reports_of(place)
    assert (len(reports.quotes), reports.among, reports.since) == (1, 1, None)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I told them about my nut allergy and it came with pesto.", True),
        ("My vegetarian soup had bits of bacon in it.", True),
        ("Ordered veg biryani and received chicken.", True),
        ("I am coeliac and was sick all night.", True),
        ("Not much here for vegans.", False),
        ("They had no gluten-free bread.", False),
        ("Hardly any options if you have allergies.", False),
    ],
)
def test_too_little_choice_is_not_a_violation(sentence, expected):
    assert is_violation(sentence) == expected
