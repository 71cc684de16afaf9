import pytest

from ratings.models import Alias, Aspect, Restaurant
from ratings.search.find import search, wider
from ratings.search.geography import Point
from ratings.search.guide import Guide
from ratings.search.query import Query
from tests.search.town import restaurant

pytestmark = pytest.mark.usefixtures("town")


def find(text="", **query):
    return search(Guide(), Query(**query), text)


def names(results):
    return [match.place.name for match in results.matches]


def test_a_dish_ranks_by_its_lower_bound_so_three_raves_come_last():
    results = find("ramen")
    assert names(results) == ["Thunder Bowl", "Hush Noodle", "Three Raves"]
    # Ten 4s and the two imaginary reviews: 46 / 12. Three 5s score higher, 21 / 5, and still rank lower.
    assert [match.lead.rating.score for match in results.matches[1:]] == pytest.approx([46 / 12, 21 / 5])
    assert [(match.rank, match.lead.name) for match in results.matches] == [(1, "Ramen"), (2, "Ramen"), (3, "Ramen")]


def test_a_named_dish_is_the_one_shown():
    [match] = find("garlic fries").matches
    assert (match.place.name, match.lead.name, match.lead.rating.reviews) == ("Thunder Bowl", "Garlic Fries", 4)


def test_a_need_drops_the_places_that_fail_it_and_counts_those_without_data():
    results = find("quiet ramen with parking")
    assert names(results) == ["Hush Noodle"]
    assert (results.left_out, results.lacking) == (1, {"Parking": 1})
    assert [reason.name for reason in results.matches[0].asked] == ["Quietness", "Parking"]


def test_places_without_data_can_be_listed_last_and_say_what_is_unknown():
    results = find("quiet ramen with parking", unknown=True)
    assert [(m.place.name, m.rank, m.unknown) for m in results.matches] == [
        ("Hush Noodle", 1, ()),
        ("Three Raves", None, ("Parking",)),
    ]
    assert results.left_out == 0


def test_where_no_place_is_sure_those_that_might_do_are_listed():
    results = find("quiet ramen, wheelchair accessible")
    assert (results.sure, names(results)) == (0, ["Hush Noodle", "Three Raves"])


def test_a_place_of_unknown_cuisine_is_counted_and_not_offered():
    results = find("indian with parking")
    assert names(results) == ["Masala Yard", "Brand New"]
    assert results.lacking == {"cuisine": 1, "Parking": 1}


def test_each_filter_comes_off_alone():
    without = {found.label: found.without for found in find("quiet ramen in sf").filters}
    assert without == {
        "Ramen": Query(city="san-francisco", needs=("noise",)),
        "Quietness": Query(city="san-francisco", dish="ramen"),
        "San Francisco": Query(dish="ramen", needs=("noise",)),
    }


def test_a_search_that_finds_nothing_says_which_filter_to_drop():
    guide = Guide()
    results = search(guide, Query(), "tacos in los angeles")
    assert [(found.label, count) for found, count in wider(guide, results)] == [("Tacos", 1), ("Los Angeles", 1)]


def test_nonsense_finds_nothing_rather_than_everything():
    assert find("zorblax").total == 0


def test_a_closed_place_is_found_only_by_name_and_has_no_rank():
    assert "Old Anchor" not in names(find()) + names(find("ramen"))
    [match] = find("old ancor").matches
    assert (match.place.name, match.place.closed, match.rank) == ("Old Anchor", True, None)


def test_a_name_made_of_needs_is_still_found():
    assert next((m.place.name, m.rank) for m in find("the quiet patio").matches) == ("The Quiet Patio", None)
    assert [place.name for place in find("quiet").namesakes] == ["The Quiet Patio"]


def test_silence_is_judged_against_the_citys_own_reviews():
    assert [match.place.name for match in find().matches if match.silent] == ["Dusty Spoon"]


def test_a_place_with_no_score_comes_last():
    assert names(find())[-1] == "Brand New"


def test_a_cuisine_takes_in_its_kinds_and_no_false_ones():
    assert names(find("indian")) == ["Masala Yard", "Brand New"]
    assert names(find("american")) == ["The Quiet Patio"]


def test_places_with_no_price_are_counted():
    results = find(prices=(1,))
    assert (names(results), results.lacking) == (["Thunder Bowl", "Dusty Spoon"], {"price": 2})


def test_sorting_by_an_aspect_leads_with_it():
    results = find(sort="speed")
    assert [(m.place.name, m.lead.name) for m in results.matches] == [
        ("Thunder Bowl", "Speed"),
        ("Hush Noodle", "Speed"),
    ]
    assert results.left_out == 6


def test_an_address_matches_in_long_and_short_forms():
    assert names(find(where="Valencia St, San Francisco")) == names(find(where="94110")) == ["Hush Noodle"]
    assert find(where="Nowhere Lane").total == find(where="Nowhere Lane", within=2).total == 0


def test_distance_counts_from_a_known_address_or_the_diner():
    # 0.009 degrees of latitude are 1.0 km.
    around = find(where="500 Valencia Street", within=2, sort="nearest")
    assert [(m.place.name, round(m.km, 1)) for m in around.matches] == [("Hush Noodle", 0), ("Thunder Bowl", 1.0)]
    assert around.lacking == {"position": 5}
    assert names(find(at=Point(37.76, -122.499), within=1)) == ["Three Raves"]


def test_near_me_asks_for_a_position():
    assert find("ramen near me").wants_position
    assert not find("ramen near me", at=Point(37.76, -122.42)).wants_position


def test_occasions_and_sliders_reorder_the_same_places():
    assert names(find("ramen", occasion="date"))[0] == "Hush Noodle"
    assert names(find("ramen", occasion="quick"))[0] == "Thunder Bowl"
    assert names(find("ramen", occasion="date", weights={"mood": 0, "noise": 0, "speed": 5}))[0] == "Thunder Bowl"


def test_a_weight_counts_the_edge_over_the_typical_level():
    [match, *_] = find(weights={"noise": 5, "decor": 1}).matches
    [quietness] = match.asked
    # Four places have a score, with means of 5, 1, 5 and 2; eight reviews keep 8 / 10 of the difference.
    assert (match.place.name, quietness.edge) == ("Hush Noodle", pytest.approx((5 - 3.25) * 0.8))
    assert match.unknown == ("Decor",)


def test_an_occasions_weight_follows_a_merged_aspect():
    Aspect.objects.get(slug="noise").delete()
    Alias.objects.create(slug="noise", aspect_id="comfort")
    weights = Guide().occasions["business"].weights
    assert (weights["comfort"], "noise" in weights) == (5, False)


def test_changes_to_restaurants_show_in_the_next_search():
    assert find("ramen").total == 3
    Restaurant.objects.filter(name="Hush Noodle").update(closed=True)
    assert find("ramen").total == 2
    restaurant("Fresh Start", "Austin")
    assert names(find("austin")) == ["Fresh Start"]
