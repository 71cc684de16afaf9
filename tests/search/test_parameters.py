import pytest
from django.http import QueryDict

from ratings.search.geography import Point
from ratings.search.guide import Guide
from ratings.search.parameters import SearchForm
from ratings.search.query import Query

pytestmark = pytest.mark.usefixtures("town")


def read(encoded):
    form = SearchForm(QueryDict(encoded), Guide())
    assert form.is_valid(), form.errors
    return form.cleaned_data["query"]


def test_a_query_survives_its_own_link():
    query = Query(
        name="Doña & Co",
        city="san-francisco",
        cuisines=("ramen", "japanese"),
        dish="garlic fries",
        needs=("noise", "parking"),
        prices=(1, 3),
        where="12 Valencia St #4",
        at=Point(37.76, -122.42),
        within=0.5,
        occasion="date",
        weights={"mood": 0, "speed": 4},
        sort="nearest",
        unknown=True,
    )
    assert read(query.encoded()) == query


def test_only_sliders_that_were_moved_stay_in_the_link():
    assert read("occasion=date&w.mood=5&w.noise=1&w.speed=0&city=&care=parking").encoded() == (
        "occasion=date&w.noise=1&w.parking=3"
    )


def test_a_position_is_kept_to_about_a_hundred_metres():
    assert read("at=37.7601234,-122.4198765").at == Point(37.76, -122.42)
