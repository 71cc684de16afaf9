"""Each service's shape, with rows of our own."""

from collections import Counter
from datetime import date
from decimal import Decimal

import pytest

from ratings.sources.records import LeftOut, MenuLine, Place
from tests.written_files import entries_of, refusal_of, source_of, write


def gist(review):
    return review.place.name or review.place.id, review.text, review.stars, review.date


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("id,name,city,cuisines,price_level", "restaurants"),
        ("Name,Address,Rating,Reviews", "restaurants"),
        ("restaurant_id,name,description", "menus"),
        ("Restaurant,City,Dish,Price", "menus"),
        ("restaurant,section,name,price,comment", "menus"),
        ("Name,Date,Comments", "reviews"),
        ("restaurant,dish,price,review", "reviews"),
        ("restaurant,date,rating", "reviews"),
    ],
)
def test_a_plain_table_is_known_by_its_headings(tmp_path, header, kind):
    assert source_of(write(tmp_path / "a.csv", header + "\n")).kind == kind


def test_a_reviewers_name_is_never_taken_for_the_restaurant(tmp_path):
    (review,) = entries_of(write(tmp_path / "a.csv", "Name,Review,Owner reply\nAnn Lee,Good,Thanks Ann\n"))
    assert (review.place, review.text) == (Place(), "Good")


def test_a_title_is_read_once_and_a_pasted_reply_never(tmp_path):
    rows = [
        {"title": "Superb", "text": "We ate well.\nResponse from the owner 2 days ago\nSorry!"},
        {"title": "We ate…", "text": "We ate well."},
        {"title": "Superb", "text": ""},
    ]
    texts = [review.text for review in entries_of(write(tmp_path / "a.json", rows))]
    assert texts == ["Superb\n\nWe ate well.", "We ate well.", "Superb"]


def test_a_menus_currency_comes_from_its_cell_heading_or_option(tmp_path):
    path = write(tmp_path / "a.csv", "Dish;Size;Price (€)\nSoup;small;4,50\nPie;;£7\n")
    assert [(line.name, line.price, line.currency) for line in entries_of(path)] == [
        ("Soup (small)", Decimal("4.5"), "EUR"),
        ("Pie", 7, "GBP"),
    ]
    assert entries_of(write(tmp_path / "b.csv", "Dish,Price\nPie,$7\n"), currency="NZD")[0].currency == "NZD"


def test_reviews_nested_in_restaurants_belong_to_them(tmp_path):
    places = [{"reviews": [{"name": "Ann", "text": text}], "name": name} for name, text in [("A", "x"), ("B", "y")]]
    assert [gist(review)[:2] for review in entries_of(write(tmp_path / "a.json", places))] == [("A", "x"), ("B", "y")]


def test_yelp_businesses_say_whether_they_serve_food(tmp_path):
    common = {"city": "Reno", "review_count": 3, "is_open": 0, "attributes": {"RestaurantsPriceRange2": "2"}}
    kinds = ["Thai, Restaurants", "Barbers", "Grocery, Food", None]
    rows = [{"business_id": f"b{n}", "name": "N", "categories": kind, **common} for n, kind in enumerate(kinds)]
    places = entries_of(write(tmp_path / "a.jsonl", rows))
    assert [place.serves_food for place in places] == [True, False, False, False]
    assert (places[0].cuisines, places[0].price_level, places[0].closed) == (("Thai",), 2, True)


def test_yelp_tips_are_not_reviews(tmp_path):
    tip = {"user_id": "u", "business_id": "b", "text": "Cash only", "date": "2020-01-01", "compliment_count": 0}
    assert "is not reviews" in refusal_of(write(tmp_path / "tip.jsonl", [tip]))


GOOGLE = {
    "name": "accounts/7/locations/42/reviews/AbC",
    "starRating": "TWO",
    "comment": "(Translated by Google) Too salty\n\n(Original)\nZu salzig",
    "createTime": "2024-05-06T10:00:00.1Z",
    "reviewReply": {"comment": "We are sorry.", "updateTime": "2024-06-01T00:00:00Z"},
}


@pytest.mark.parametrize(
    "pages",
    [
        [{"reviews": [GOOGLE], "nextPageToken": "x", "averageRating": 4.1}],
        [{"locationReviews": [{"name": "accounts/7/locations/42", "review": GOOGLE}]}],
        [{"reviews": [GOOGLE]}, {"reviews": []}],
    ],
)
def test_google_reviews_come_in_pages_and_batches(tmp_path, pages):
    (review,) = entries_of(write(tmp_path / "a.jsonl", pages))
    assert (review.id, review.place.site) == ("AbC", "google")
    assert gist(review) == ("42", "Too salty", 2, date(2024, 5, 6))


APIFY = {
    "title": "Wok Lane",
    "name": "Ann Lee",
    "placeId": "ChIJx",
    "reviewId": "r",
    "text": "Muy rico",
    "textTranslated": "Very tasty",
    "translatedLanguage": "en",
    "stars": None,
    "rating": "4/5",
    "publishAt": "2 weeks ago",
    "publishedAtDate": None,
    "scrapedAt": "2024-05-20T08:00:00Z",
    "responseFromOwnerText": "Thanks",
    "permanentlyClosed": True,
    "price": "£10–20",
}
NESTED = {"categories": ["Thai restaurant", "Restaurant"], "location": {"lat": 51.5, "lng": -0.1}}
FLAT = {"categories/0": "Thai restaurant", "categories/1": "Restaurant", "location/lat": 51.5, "location/lng": -0.1}
OF_PLACE = {key: APIFY[key] for key in ("title", "placeId", "permanentlyClosed", "scrapedAt")}
IN_PLACE = {key: value for key, value in APIFY.items() if key not in OF_PLACE}


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("a.json", APIFY | NESTED),
        ("a.csv", APIFY | FLAT),
        ("a.csv", OF_PLACE | FLAT | {f"reviews/0/{k}": v for k, v in IN_PLACE.items()} | {"reviews/1/text": ""}),
        ("a.json", OF_PLACE | NESTED | {"reviews": [IN_PLACE]}),
    ],
)
def test_apify_reads_the_same_in_each_of_its_shapes(tmp_path, name, row):
    (review,) = entries_of(write(tmp_path / name, [row]))
    assert gist(review) == ("Wok Lane", "Very tasty", 4, date(2024, 5, 6))
    place = review.place
    assert (place.cuisines, place.latitude, place.closed, place.price_level) == (("Thai",), 51.5, True, None)


@pytest.mark.parametrize(
    ("content", "site", "expected"),
    [
        (
            ",Overall,Food,Service,Ambience,review_text,hometown,datelike,restaurant_name_extracted,res_name\n"
            '0,4,2,2,2,Lovely,Leeds,"Dined on July 3, 2024",Ann,Oak Room\n',
            "opentable",
            ("Oak Room", "Lovely", 4, date(2024, 7, 3)),
        ),
        (
            "Name,Reviewer,Review,Rating,Metadata,Time,Pictures\nDum House,Ann,Tasty,Like,1 Review,5/25/2019 15:54,0\n",
            "zomato",
            ("Dum House", "Tasty", None, date(2019, 5, 25)),
        ),
        (
            "Author,Date,Cool,Funny,Useful,Rating,Message,Author Reviews\nAnn,17/07/22,,,1,5,Fresh,12\n",
            "yelp",
            ("", "Fresh", 5, date(2022, 7, 17)),
        ),
        (
            '{"restaurant_id": 9, "date_of_visit": " May 2019", "rating": "40", "title": "Nice ", '
            '"comment": "Thin crust.", "date_of_review": "3 June 2019"}',
            "tripadvisor",
            ("9", "Nice\n\nThin crust.", 4, date(2019, 6, 3)),
        ),
        (
            '{"data": [{"id": 1, "location_id": 77, "published_date": "2023-02-01T05:00:00Z", "rating": 3, '
            '"text": "Slow.", "title": "Hm", "trip_type": "Couples", "owner_response": {"text": "Sorry"}}]}',
            "tripadvisor",
            ("77", "Hm\n\nSlow.", 3, date(2023, 2, 1)),
        ),
        (
            '{"type": "FeatureCollection", "features": [{"properties": {"date": "2023-02-01T05:00:00Z", '
            '"five_star_rating_published": 5, "location": {"name": "Oak Room"}}}]}',
            "google",
            ("Oak Room", "", 5, date(2023, 2, 1)),
        ),
    ],
)
def test_each_review_sites_export(tmp_path, content, site, expected):
    (review,) = entries_of(write(tmp_path / "a", content))
    assert (review.place.site, gist(review)) == (site, expected)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_restaurant_with_an_empty_list_of_reviews_is_not_lost(tmp_path, name):
    bare = {"title": "Elm", "placeId": "ChIJe", "totalScore": 4, "categoryName": "Cafe", "reviews": []}
    assert [place.name for place in entries_of(write(tmp_path / name, [bare, bare]))] == ["Elm", "Elm"]
    left_out, review = entries_of(write(tmp_path / name, [bare, OF_PLACE | {"reviews": [IN_PLACE]}]))
    assert (left_out, review.text) == (LeftOut("a restaurant with no reviews"), "Very tasty")


STAMP, ISO = 1709600000, "2024-03-05T00:53:20Z"
OUTSCRAPER = {"review_text": "Good", "review_rating": 2, "review_timestamp": STAMP, "owner_answer": "Thanks"}
SERPAPI = {"snippet": "Good", "rating": 2, "date": "a week ago", "iso_date": ISO, "response": {"snippet": "Thanks"}}
TRIPADVISOR = {"text": "Good", "rating": 2, "publishedDate": ISO, "locationId": "8", "placeInfo": {"name": "Oak"}}


@pytest.mark.parametrize(
    "document",
    [
        {"id": "job", "data": [[{"name": "Oak", "rating": 4.4, "reviews": 512, "reviews_data": [OUTSCRAPER]}]]},
        {"place_info": {"title": "Oak", "rating": 4.4}, "reviews": [SERPAPI]},
        {"result": {"name": "Oak", "reviews": [{"text": "Good", "rating": 2, "time": STAMP}]}},
        {"displayName": {"text": "Oak"}, "reviews": [{"text": {"text": "Good"}, "rating": 2, "publishTime": ISO}]},
        [TRIPADVISOR],
    ],
)
def test_other_scrapers_and_apis(tmp_path, document):
    (review,) = entries_of(write(tmp_path / "a.json", document))
    assert gist(review) == ("Oak", "Good", 2, date(2024, 3, 5))


def test_a_square_catalogue_gives_sizes_sections_and_no_archived_items(tmp_path):
    content = (
        "Reference Handle,Token,Item Name,Variation Name,Description,Categories,Item Type,Price,Archived,Price Dock\n"
        f'h,T1,Dal,Regular,Lentils,"FOOD > BOWLS ({"A1" * 12}), NEW",Physical good,9.00,N,1\n'
        "h,T2,Chai,Large,,,Prepared food and beverage,variable,N,\n"
        "h,T3,Old Dal,Regular,,,,9.00,Y,\n"
    )
    assert entries_of(write(tmp_path / "a.csv", content)) == [
        MenuLine(Place(), "Dal", "Lentils", "BOWLS", Decimal(9)),
        MenuLine(Place(), "Chai (Large)"),
        LeftOut("archived in Square"),
    ]


def test_a_schema_org_graph_is_followed_through_references_and_sections(tmp_path):
    offers = [{"name": "Half", "price": 6, "priceCurrency": "GBP"}, {"name": "Whole", "price": "11.50"}]
    item = {"@type": "MenuItem", "name": [{"@language": "fr", "@value": "Tarte"}, {"@language": "en", "@value": "Pie"}]}
    inner = {"@type": "MenuSection", "name": "Bak&#101;d", "hasMenuItem": item | {"offers": offers}}
    graph = [
        {"@type": "Menu", "@id": "#m", "hasMenuSection": [{"@type": "MenuSection", "hasMenuSection": [inner]}]},
        {"@type": ["Restaurant"], "name": "Oak", "address": {"addressLocality": "York"}, "hasMenu": {"@id": "#m"}},
    ]
    place = Place(name="Oak", city="York")
    assert entries_of(write(tmp_path / "a.jsonld", {"@context": "https://schema.org", "@graph": graph})) == [
        MenuLine(place, "Pie (Half)", "", "Baked", Decimal(6), "GBP"),
        MenuLine(place, "Pie (Whole)", "", "Baked", Decimal("11.5")),
    ]


@pytest.mark.parametrize(
    ("name", "kind", "rows", "stars"),
    [
        ("apify_google.csv", "ReviewRecord", 60, {5: 34, 4: 15, 3: 3, 2: 3, 1: 5}),
        ("apify_google.json", "ReviewRecord", 50, {5: 43, 4: 3, 3: 1, 1: 3}),
        ("google_takeout.json", "ReviewRecord", 118, None),
        ("opentable.csv", "ReviewRecord", 60, {5: 44, 4: 11, 3: 4, 2: 1}),
        ("schema_org_menu.jsonld", "MenuLine", 222, None),
        ("square_catalog.csv", "MenuLine", 60, None),
        ("tripadvisor_restaurants.json", "Place", 1, None),
        ("tripadvisor_reviews.json", "ReviewRecord", 60, None),
        ("yelp_academic_dataset_business.json", "Place", 60, None),
        ("yelp_academic_dataset_review.json", "ReviewRecord", 60, None),
        ("yelp_export.csv", "ReviewRecord", 60, {5: 57, 4: 1, 2: 1, 1: 1}),
        ("zomato.csv", "ReviewRecord", 60, {5: 45, 4: 11, 3: 3, 1: 1}),
    ],
)
def test_real_exports_give_the_counts_that_they_hold(shared_data, name, kind, rows, stars):
    entries = entries_of(shared_data / "exports" / name)
    assert Counter(type(entry).__name__ for entry in entries) == {kind: rows}
    if stars:
        assert Counter(entry.stars for entry in entries) == stars
    assert not [entry for entry in entries if "(Original)" in str(entry) or "â€" in getattr(entry, "body", "")]
