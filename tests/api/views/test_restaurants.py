import pytest

from ratings.models import Alias

pytestmark = pytest.mark.usefixtures("lisbon")
QUAY = "restaurants/the-quay/"


def branches(node):
    yield node["slug"], node
    for child in node["children"]:
        yield from branches(child)


def test_the_overview_says_what_to_order(api):
    found = api.get(QUAY)
    assert found["restaurant"] == {
        "slug": "the-quay",
        "name": "The Quay",
        "city": {"slug": "lisbon", "name": "Lisbon"},
        "closed": False,
        "cuisines": [{"slug": "italian", "name": "Italian"}],
        "price_level": 2,
        "address": "1 Rua Nova",
        "postcode": "",
        "position": {"latitude": 38.7, "longitude": -9.1},
    }
    [loved], [skipped] = found["loved"], found["disappointing"]
    # Eight 5s, and the imaginary 2 and 4.
    assert (loved["dish"]["name"], loved["dish"]["rating"]["score"]) == ("Lasagna", 4.6)
    assert (skipped["dish"]["name"], skipped["quote"]["tone"]) == ("Tiramisu", "bad")
    # Noise is all that is said of the ambience, so they are one finding.
    assert [weakness["slug"] for weakness in found["weaknesses"]] == ["ambience"]
    assert (found["summary"]["reviews"], found["summary"]["first_date"]) == (38, "2024-03-01")


def test_every_rating_in_the_tree_opens_its_sentences(api):
    for slug, node in branches(api.get(f"{QUAY}aspects/")["tree"]):
        behind = api.get(f"{QUAY}aspects/{slug}/")
        rating = node["rating"]
        assert (behind["rating"], behind["count"]) == (rating, rating["reviews"])
        assert (behind["sides"]["good"], behind["sides"]["bad"]) == (rating["positive"], rating["negative"])


def test_sentences_are_filtered_by_side_and_by_date(api):
    def said(**parameters):
        found = api.get(f"{QUAY}aspects/service/", **parameters)["results"]
        return {quote["text"][mark["start"] : mark["end"]] for quote in found for mark in quote["marks"]}

    assert (said(), said(sign="good"), said(end="2025-01-01")) == ({"kind", "rude"}, {"kind"}, {"rude"})


def test_a_merged_slug_means_its_aspect(api):
    Alias.objects.create(slug="din", aspect_id="noise")
    assert api.get(f"{QUAY}aspects/din/")["rating"]["score"] == 2
    api.get(f"{QUAY}aspects/nothing/", status=404)


def test_food_safety_is_quoted_and_never_scored(api):
    reports = api.get(f"{QUAY}safety-reports/")
    assert (reports["count"], reports["among"], api.get(QUAY)["safety_reports"]) == (3, 28, 3)
    assert "food-safety" not in dict(branches(api.get(f"{QUAY}aspects/")["tree"]))
    assert "food-safety" not in [row["aspect"] for row in api.get("compare/", r="the-quay")["aspects"]]
    api.get(f"{QUAY}aspects/food-safety/", status=404)
    api.get(f"{QUAY}aspects/food-safety/over-time/", status=404)
    api.get("trends/aspects-by-city/", aspect="food-safety", status=400)
    api.get("trends/behind/", subject="food-safety", status=400)


def test_the_menu_is_sorted_and_searched(api):
    def names(**parameters):
        return [dish["name"] for dish in api.get(f"{QUAY}menu/", **parameters)["results"]]

    assert (names(), names(q="tiram")) == (["Lasagna", "Tiramisu", "Lemonade"], ["Tiramisu"])
    lemonade = api.get(f"{QUAY}menu/", sort="best")["results"][-1]
    assert (lemonade["lowest_price"], lemonade["currency"], lemonade["rating"]["score"]) == (3, "EUR", None)


def test_change_over_time(api):
    found = api.get(f"{QUAY}aspects/staff-behaviour/over-time/")
    scores = [period["rating"]["score"] for period in found["periods"] if period["rating"]["reviews"]]
    assert scores == [round(16 / 12, 3), round(56 / 12, 3)]
    assert [(move["aspect"], move["direction"]) for move in found["lately"]["moved"]] == [("staff-behaviour", "up")]
