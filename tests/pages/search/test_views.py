import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.search.town import at, restaurant, take_snapshot

WRONG = [
    "city=atlantis",
    "city=%00",
    "cuisine=martian",
    "need=nothing",
    "need=food-safety",
    "sort=food-safety",
    "w.food-safety=3",
    "care=food-safety",
    "w.noise=9",
    "w.noise=loud",
    "w.=1",
    "price=5",
    "occasion=coronation",
    "at=1",
    "at=nan,0",
    "at=91,0",
    "within=inf",
    "within=-1",
    "unknown=maybe",
    "q=%00",
    "q=" + "a" * 201,
]


def test_a_wrong_parameter_is_refused(client, town):
    for path in ("/restaurants/", "/search/suggestions/", "/search/pins/"):
        assert [wrong for wrong in WRONG if client.get(f"{path}?{wrong}").status_code != 400] == []
    assert client.get("/restaurants/?page=x").status_code == 400
    assert client.get("/restaurants/?page=2").status_code == 404


def test_odd_searches_get_a_page(client, town):
    odd = ["dish=the", "name=%3F", "where=,&within=1", "within=3", "sort=nearest", "sort=restaurant", "need=restaurant"]
    odd += ["q=the+quiet+patio+ramen", "q=old+anchor&dish=tacos&occasion=date", "q=la", "q=or", "dish=x&w.food=1"]
    assert [search for search in odd if client.get(f"/restaurants/?{search}").status_code != 200] == []


@pytest.mark.parametrize("path", ["/", "/restaurants/?q=ramen"])
def test_an_empty_site_says_how_to_import(client, db, path):
    assert "eatery ingest" in client.get(path).text


def test_an_unknown_address_is_said_to_be_so(client, town):
    assert "has that address" in client.get("/restaurants/?where=Nowhere+Lane&within=2").text
    assert "No restaurant fits" in client.get("/restaurants/?where=94110&dish=tacos").text


def test_the_home_page_has_each_citys_best(client, town):
    response = client.get("/")
    first, second = response.context["highlights"].featured
    assert first.top[0][0].name == "Café Doña Inés"
    assert first.specialities[0].name == "Ramen"
    assert (second.city.name, second.restaurants) == ("Los Angeles", 1)
    assert "Old Anchor" not in response.text


def test_restaurants_without_a_city_still_make_a_home_page(client, db):
    restaurant("Nomad", city=None, says={"food": [5] * 4})
    assert "Nomad" in client.get("/").text


def test_a_filter_with_no_data_is_hidden(client, town):
    fields = ['name="price"', 'name="where"', 'name="within"', '<option value="noise"', "data-pins"]
    with_data, without = (client.get(f"/restaurants/?city={city}").text for city in ("san-francisco", "los-angeles"))
    assert [field for field in fields if field not in with_data or field in without] == []
    assert "food-safety" not in with_data


def test_every_number_links_to_its_sentences(client, town):
    html = client.get("/restaurants/?q=quiet+ramen").text
    for path in ("categories/ramen/", "aspects/noise/", "aspects/restaurant/"):
        assert f'href="/restaurants/hush-noodle/{path}"' in html
        assert client.get(f"/restaurants/hush-noodle/{path}").status_code == 200


def test_names_and_searches_stay_text(client, db):
    hostile = "<img src=x> Grill"
    restaurant(hostile, hostile, [hostile], {"food": [4] * 3}, [(hostile, None, [5] * 3)], address=hostile)
    take_snapshot()
    for path, parameters in [
        ("/", {}),
        ("/restaurants/", {}),
        ("/restaurants/", {"q": "<img src=y>zorblax"}),
        ("/restaurants/", {"dish": hostile, "where": hostile, "name": hostile}),
        ("/search/suggestions/", {"q": "<img src=x> gri"}),
    ]:
        html = client.get(path, parameters).text
        assert "&lt;img" in html
        assert "<img src" not in html


def test_pins_are_the_listed_places_that_have_a_position(client, town):
    found = client.get("/search/pins/?price=1").json()
    assert [(pin["name"], pin["rank"], pin["at"]) for pin in found["pins"]] == [("Thunder Bowl", 1, [37.769, -122.42])]
    assert found["unshown"] == 1


def test_queries_do_not_grow_with_the_data(client, town):
    def count():
        client.get("/restaurants/?q=quiet+ramen+for+a+date")
        with CaptureQueriesContext(connection) as queries:
            response = client.get("/restaurants/?q=quiet+ramen+for+a+date")
        return len(queries), len(response.context["results"].matches)

    queries, shown = count()
    for number in range(16):
        restaurant(f"Shop {number}", says={"noise": [5] * 3}, dishes=[("Ramen", "Ramen", [4] * 3)], **at("", "", 1, 1))
    assert (shown, count()) == (2, (queries, 15))
    second = client.get("/restaurants/?q=quiet+ramen+for+a+date&page=2").context["results"]
    assert [match.rank for match in second.matches] == [16, 17, 18]
