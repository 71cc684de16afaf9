"""When two rows are one restaurant."""

import pytest

from ratings.models import City, Import, Restaurant, Review
from ratings.pipeline.storing.places import same_address


def place(name="Oak", city="York", address="", **more):
    return {"name": name, "city": city, "address": address, **more}


def reviews_by_place():
    return sorted(Review.objects.values_list("restaurant__name", "text"))


def takeout(*locations):
    common = {"starRating": "FOUR", "createTime": "2024-01-05T12:00:00Z"}
    return {
        "reviews": [{"name": f"accounts/1/locations/{n}/reviews/r", "comment": f"At {n}", **common} for n in locations]
    }


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("72 High St", "72 High Street, Egham TW20 9EY England", True),
        ("411 W. Franklin St., Chapel Hill", "411 West Franklin Street, NC 27516", True),
        ("72 High St", "172 High St", False),
        ("1243 9th Ave", "2225 Irving St", False),
        ("Unit 4, 1 Dock Rd", "Unit 4, 9 Mill Ln", False),
    ],
)
def test_addresses_agree_despite_their_spelling(one, other, same):
    assert same_address(one, other) == same_address(other, one) == same


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (place("The Café & Co.", address="1 Mill Road"), place("cafe and co", address="1 Mill Rd, York"), 1),
        (place(address="1 Mill Rd, Acomb"), place(city="Acomb", address="1 Mill Rd, Acomb"), 1),
        (place(address="1 Mill Rd"), place(), 1),
        (place(address="1 Mill Rd"), place(address="9 Dock St"), 2),
        (place(address="1 Mill Rd"), place(city="Hull", address="1 Mill Rd"), 2),
        (place(), place(city="Hull"), 2),
        (place(id=1), place("Elm", id=1), 2),
        (place(id=1, address="1 Mill Rd"), place(id=1, address="9 Dock St"), 2),
        (place(id=1), place(id=8), 1),
        (place(id="oak-mill"), place(id="oak-dock"), 2),
        (place(id="oak-york", address="1 Mill Rd"), place(id="oak-york", address="9 Dock St"), 1),
        (place(id=1, address="1 Mill Rd"), place("New Oak", id=1, address="1 Mill Rd"), 1),
    ],
)
def test_a_second_file_joins_only_the_same_restaurant(bring, first, second, count):
    bring({"a.csv": [first]})
    assert bring({"b.csv": [second]}).is_clean
    assert Restaurant.objects.count() == count


def test_branches_in_one_file_stay_apart_and_a_bare_name_is_not_guessed(bring):
    bring({"a.csv": [place(id=1, address="1 Mill Rd"), place(id=2, address="9 Dock St")]})
    assert sorted(Restaurant.objects.values_list("slug", flat=True)) == ["oak-york", "oak-york-2"]
    report = bring({"r.csv": [{"text": "Good"}]}, restaurant="Oak", city="York")
    assert "could be any of 2 restaurants" in report.files[0].first_skips[0].cause
    assert not Review.objects.exists()


def numbered(name):
    return {"places.csv": [place(name, id=1)], "reviews.csv": [{"id": 1, "restaurant_id": 1, "text": f"Of {name}"}]}


def test_unrelated_numberings_never_mix_in_two_imports_or_in_one(bring):
    bring(numbered("Oak"))
    bring({f"{name}/{file}": rows for name in ("Elm", "Ash") for file, rows in numbered(name).items()})
    assert reviews_by_place() == [("Ash", "Of Ash"), ("Elm", "Of Elm"), ("Oak", "Of Oak")]
    report = bring({"r.csv": [{"restaurant_id": 1, "text": "Whose?"}]})
    assert "several restaurants have the id" in report.files[0].first_skips[0].cause


def test_reviews_of_a_skipped_restaurant_do_not_go_to_another_with_its_number(bring):
    bring(numbered("Oak"))
    report = bring(numbered("Elm") | {"places.csv": [place("Elm", id=1, latitude="north"), place("Ash", id=2)]})
    assert report.count("skipped") == 2
    assert reviews_by_place() == [("Oak", "Of Oak")]


def test_restaurants_may_come_in_an_earlier_import(bring):
    bring({"places.csv": [place(id=1)]})
    bring({"reviews.csv": [{"restaurant_id": "1.0", "text": "Good"}]})
    assert reviews_by_place() == [("Oak", "Good")]


def test_a_dry_run_says_what_would_join_and_stores_nothing(bring):
    bring({"a.csv": [place(address="1 Mill Road")]})
    report = bring({"b.csv": [place("OAK", address="1 Mill Rd", id=4), place("Elm")]}, dry_run=True)
    assert [(given.name, known.name) for given, known in report.joins] == [("OAK", "Oak")]
    assert [new.name for new in report.new_restaurants] == ["Elm"]
    assert (Restaurant.objects.count(), Import.objects.count()) == (1, 1)


def test_what_a_file_lacks_is_asked_for_by_option(bring):
    assert "--restaurant NAME --city CITY" in bring({"r.csv": [{"text": "Good"}]}).refused[0][1]
    assert "add --city" in bring({"r.csv": [{"text": "Good"}]}, restaurant="Oak").refused[0][1]
    assert not Import.objects.exists()


def test_a_file_whose_rows_all_want_one_option_is_refused_once_and_early(bring):
    report = bring({"r.csv": [{"restaurant": f"Place {n}", "text": "Good"} for n in range(3000)]})
    assert [cause for _, cause in report.refused] == ['nothing says which city "Place 0" is in: add --city CITY']
    assert report.count("skipped") == 0
    assert "--location 11=NAME" in bring({"reviews.json": takeout(11)}).refused[0][1]


def test_rows_that_want_an_option_are_only_skipped_if_others_do_not(bring):
    bring({"a.csv": [place("Oak")]})
    report = bring({"r.csv": [{"restaurant": name, "text": "Good"} for name in ("Elm", "Oak", "Ash")]})
    assert (report.refused, report.count("added")) == ([], 1)
    assert [row.row for row in report.files[0].first_skips] == [2, 4]


def test_a_takeout_with_several_locations_never_collapses_and_each_is_named_once(bring):
    files = {"a/reviews.json": takeout(11), "b/reviews.json": takeout(22)}
    report = bring(files, restaurant="Oak", city="York")
    assert "--location 11=NAME --location 22=NAME" in report.refused[0][1]
    assert not Restaurant.objects.exists()

    assert bring(files, locations={"11": "Oak"}, restaurant="Oak", city="York").is_clean
    assert Restaurant.objects.count() == 2
    assert bring({"all.json": takeout(22, 11, 33)}, restaurant="Elm", city="York").count("known") == 2
    assert reviews_by_place() == [("Elm", "At 33"), ("Oak", "At 11"), ("Oak", "At 22")]


def test_a_takeouts_own_record_of_a_location_names_it(bring):
    location = {
        "name": "locations/11",
        "title": "Oak",
        "storefrontAddress": {"locality": "York", "addressLines": ["1 Mill Rd"]},
        "openInfo": {"status": "CLOSED_PERMANENTLY"},
    }
    assert bring({"x/reviews.json": takeout(11), "x/data.json": location, "x/hours.json": {"a": 1}}).is_clean
    stored = Review.objects.get().restaurant
    assert (stored.name, stored.address, stored.closed, stored.source) == ("Oak", "1 Mill Rd", True, "google")


def test_yelps_other_trades_and_cities_are_left_out_with_their_reviews(bring):
    trades = {"a": ("Reno", "Restaurants"), "b": ("Reno", "Barbers"), "c": ("Tampa", "Restaurants")}
    businesses = [
        {"business_id": key, "name": key, "city": city, "categories": trade, "is_open": 1, "review_count": 1}
        for key, (city, trade) in trades.items()
    ]
    bring({"business.jsonl": businesses}, only_cities=("reno",))
    reviews = [{"review_id": key, "user_id": "u", "business_id": key, "stars": 4, "text": "Fine"} for key in "abcd"]
    (file,) = bring({"review.jsonl": reviews}).files
    assert +file.counts == {"added": 1, "left out": 2, "skipped": 1}
    assert file.left_out == {"not a place that serves food": 1, "in another city": 1}


def test_a_later_file_updates_what_it_changes_and_an_admins_correction_lasts(bring):
    bring({"a.csv": [place(id="oak-york", postcode="Y1", cuisines="Thai; Lao", source="yelp")]})
    Restaurant.objects.update(postcode="YO1")
    bring({"a.csv": [place(id="oak-york", postcode="Y1", cuisines="Thai", closed="yes", source="Google")]})
    stored = Restaurant.objects.get()
    assert (stored.postcode, stored.closed, stored.source) == ("YO1", True, "google, yelp")
    assert [cuisine.name for cuisine in stored.cuisines.all()] == ["Thai"]


def test_names_in_any_script_get_slugs_and_a_city_has_one_row(bring):
    bring({"a.csv": [place("すし亭", "Montréal"), place("!!!", "montreal"), place("Café Olé", "東京")]})
    assert sorted(City.objects.values_list("slug", flat=True)) == ["montreal", "東京"]
    assert Restaurant.objects.exclude(slug="").count() == 3
