import pytest

pytestmark = pytest.mark.usefixtures("lisbon")


def listed(answer):
    return [match["restaurant"]["slug"] for match in answer["results"]]


def test_words_become_filters_that_can_be_removed(api):
    found = api.get("restaurants/", q="quiet lasagna in lisbn")
    assert [found["query"][part] for part in ("city", "dish", "needs")] == ["lisbon", "lasagna", ["noise"]]
    assert found["corrections"] == [{"typed": "lisbn", "meant": "Lisbon"}]
    assert listed(found) == ["café-cellar"]
    [quiet] = (one for one in found["filters"] if one["kind"] == "Good for")
    assert listed(api.get(quiet["without"])) == ["the-quay", "café-cellar"]


def test_weights_reorder_the_list_and_each_place_says_why(api):
    assert listed(api.get("restaurants/", city="lisbon", **{"w.taste": 5})) == ["the-quay", "café-cellar"]
    found = api.get("restaurants/", city="lisbon", **{"w.noise": 5, "w.parking": 1})
    assert listed(found) == ["café-cellar", "the-quay"]
    first = found["results"][0]
    assert [(why["key"], why["weight"], why["edge"] > 0) for why in first["asked"]] == [("noise", 5, True)]
    assert (first["rank"], first["unknown"]) == (1, ["Parking"])


def test_an_occasion_is_a_set_of_weights(api):
    [weights] = (one["weights"] for one in api.get("occasions/")["results"] if one["slug"] == "business")
    by_hand = api.get("restaurants/", **{f"w.{aspect}": weight for aspect, weight in weights.items()})
    assert api.get("restaurants/", occasion="business")["results"] == by_hand["results"]


def test_places_that_lack_the_data_are_counted(api):
    found = api.get("restaurants/", city="lisbon", at="38.71,-9.1", within=2)
    assert (listed(found), found["left_out"]) == (["the-quay"], 1)
    assert found["results"][0]["km"] == pytest.approx(1.112)


def test_food_safety_sorts_nothing(api):
    for name, value in [("sort", "food-safety"), ("need", "food-safety"), ("w.food-safety", 5)]:
        assert list(api.get("restaurants/", status=400, **{name: value})["problems"]) == [name]


def test_suggestions_pins_options_and_highlights(api):
    assert api.get("search/suggestions/", q="cafe")["restaurants"][0]["slug"] == "café-cellar"
    assert api.get("search/suggestions/", q="pizza in lis")["completions"][0] == {
        "text": "pizza in Lisbon",
        "kind": "city",
    }
    assert [pin["position"] for pin in api.get("search/pins/")["pins"]] == [{"latitude": 38.7, "longitude": -9.1}]
    assert [api.get("search/options/", city=city)["prices"] for city in ("lisbon", "porto")] == [[1, 2], []]
    top = api.get("search/highlights/")["featured"][0]["top"]
    assert {place["restaurant"]["slug"] for place in top} == {"the-quay", "café-cellar"}
