"""People's own tables: headings understood by their words, and contents that belie the headings."""

from datetime import date

import pytest

from ratings.sources.errors import FileError
from ratings.sources.options import Options
from ratings.sources.records import LeftOut
from ratings.sources.source import find_sources
from tests.written_files import entries_of, refusal_of, source_of, write

SAID = "The lamb was tender and the room was warm"
REPLY = "Thank you for coming to see us"


def doubt_about(path, **options):
    with pytest.raises(FileError) as error:
        source_of(path, **options).check()
    return str(error.value)


@pytest.mark.parametrize(
    "header",
    [
        "Datum;Restaurant Name;Town;Bewertung;Guest comment;Manager response",
        "Date of your visit;Which restaurant did you visit?;City;How would you rate us?;Any other comments?;Our reply",
        "Feedback date;Venue;City;Overall rating (1-5);Customer feedback;Comment (owner)",
        "Start Date;Branch name;City;rating_review;Your review;Review reply",
        "date;restaurant;city;Your score;review_full;Review count",
    ],
)
def test_headings_are_understood_by_their_words(tmp_path, header):
    content = f"Guest feedback\n{header}\n14.03.2024;Oak;York;4;{SAID};{REPLY}\n"
    (review,) = entries_of(write(tmp_path / "a.csv", content))
    assert (review.place.name, review.place.city, review.place.address) == ("Oak", "York", "")
    assert (review.text, review.stars, review.date) == (SAID, 4, date(2024, 3, 14))


@pytest.mark.parametrize("heading", ["Manager comment", "Comments (owner)", "Feedback reply", "Chef's comment"])
def test_the_restaurants_own_words_are_never_guessed_to_be_the_review(tmp_path, heading):
    assert "--column text=" in refusal_of(write(tmp_path / "a.csv", f"Date,Stars,{heading}\n2024-01-05,4,{REPLY}\n"))


def test_a_rating_of_one_aspect_is_not_the_reviews(tmp_path):
    content = f"How would you rate the food?,Restaurant rating,Comments\n2,4.4,{SAID}\n"
    assert entries_of(write(tmp_path / "a.csv", content))[0].stars is None


def test_a_surveys_two_answers_are_one_review(tmp_path):
    content = "Liked?,Improve?\nOpen-Ended Response,Open-Ended Response\nThe pie.,The wait.\n,Noise.\n"
    headings, *reviews = entries_of(
        write(tmp_path / "a.csv", content), columns={"text": "Liked", "more_text": "Improve"}
    )
    assert isinstance(headings, LeftOut)
    assert [review.text for review in reviews] == ["The pie.\n\nThe wait.", "Noise."]


def test_branches_of_a_chain_stay_apart(tmp_path):
    reviews = entries_of(write(tmp_path / "a.csv", "Restaurant,Branch,Review\nOak,Soho,Good\nOak,Bow,Good\n"))
    assert [(review.place.name, review.place.address) for review in reviews] == [("Oak", "Soho"), ("Oak", "Bow")]


@pytest.mark.parametrize(
    ("content", "settled_by"),
    [
        ("Restaurant,Town,Avis\nOak,York,Le repas était très bon et chaud\n", {"text": "Avis"}),
        ("Restaurant,Town,Quand,Étoiles\nOak,York,2024-01-05,4\n", {"date": "Quand", "stars": "Étoiles"}),
        ("Restaurant,Town,Rating\nOak,York,4\nOak,York,2\n", {"stars": "Rating"}),
        (f"Restaurant,Dish,Price,Verdict\nOak,Lamb,18,{SAID}\n", {"text": "Verdict"}),
    ],
)
def test_reviews_do_not_pass_for_restaurants_or_a_menu(tmp_path, content, settled_by):
    path = write(tmp_path / "a.csv", content)
    assert " ".join(f'--column {field}="{name}"' for field, name in settled_by.items()) in doubt_about(path)
    assert source_of(path, columns=settled_by).kind == "reviews"
    source = source_of(path, ignored=tuple(settled_by.values()))
    source.check()
    assert source.kind != "reviews"


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (f"Name,City,Rating,Opened,Description\nOak,York,4,2019-01-05,{SAID}\nElm,York,5,2020-01-05,\n", "restaurants"),
        ("id,name,city,cuisines,rating,reviews,created_at\n1,Oak,York,Thai,4,120,2024-01-05\n", "restaurants"),
        ("id,name,city,state\n1,Oak,Reno,NV\n", "restaurants"),
        ("Restaurant,City,Postcode,Owner\nOak,York,YO1,Ann Lee\nOak,York,YO2,Bo Dale\n", "restaurants"),
        ("Name,Address,Price\nOak,1 Mill Rd,£25\nElm,2 Mill Rd,£30\n", "restaurants"),
        ("Restaurant,Dish,Price,Notes,Heat\nOak,Dal,7,May hold traces of nuts,2\nOak,Pie,9,,1\n", "menus"),
    ],
)
def test_ordinary_lists_raise_no_doubt(tmp_path, content, kind):
    source = source_of(write(tmp_path / "a.csv", content))
    source.check()
    assert source.kind == kind


def test_a_delivery_sites_dishes_do_not_pass_for_restaurants(tmp_path):
    path = write(tmp_path / "a.csv", "loc,name,price,address\nOak,Lamb,£18,1 Mill Rd\nOak,Pie,£9,1 Mill Rd\n")
    assert '--column name="name"' in doubt_about(path)
    assert [line.name for line in entries_of(path, columns={"name": "name", "restaurant": "loc"})] == ["Lamb", "Pie"]


@pytest.mark.parametrize(
    ("content", "ignored"),
    [
        ("Restaurant,City,Gang,Gericht\nOak,York,Haupt,Lamb\nOak,York,Haupt,Pork pie\n", ("Gang", "Gericht")),
        ("Restaurant,City,Gericht,Price\nOak,York,Lamb,18.50\nElm,York,Pork pie,9.00\n", ("Price",)),
    ],
)
def test_dishes_under_an_unknown_heading_do_not_pass_for_restaurants(tmp_path, content, ignored):
    path = write(tmp_path / "a.csv", content)
    settling = " ".join(f'--ignore "{name}"' for name in ignored)
    assert doubt_about(path).endswith(f'--column name="Gericht"; if not, {settling}')
    assert [line.name for line in entries_of(path, columns={"name": "Gericht"})] == ["Lamb", "Pork pie"]
    source_of(path, ignored=ignored).check()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Name,City,Shift,Phone\nAnn Lee,York,Late,0190 4960\n"),
        ("a.csv", "Business name,Address,Category,Contact\nDale Farm,1 Mill Rd,Dairy,Ann\n"),
        ("Suppliers 2024.csv", "Name,Address,City\nDale Farm,1 Mill Rd,York\n"),
    ],
)
def test_staff_and_suppliers_do_not_pass_for_restaurants(tmp_path, name, content):
    path, heading = write(tmp_path / name, content), content.partition(",")[0]
    assert f'--column restaurant="{heading}"' in doubt_about(path)
    source_of(path, columns={"restaurant": heading}).check()
    source_of(path.rename(tmp_path / "our restaurants.csv")).check()


def test_each_restaurants_staff_do_not_pass_for_its_menu(tmp_path):
    path = write(tmp_path / "a.csv", "Restaurant,City,Name,Job title\nOak,York,Ann Lee,Chef\n")
    assert "is not reviews, menus or restaurants" in refusal_of(path)


def test_notes_on_each_restaurant_do_not_pass_for_reviews(tmp_path):
    path = write(tmp_path / "a.csv", "id,name,city,cuisine,Comment\n1,Oak,York,Thai,Ring first\n2,Elm,Hull,Lao,\n")
    assert doubt_about(path).endswith('--column text="Comment"; if not, --ignore "Comment"')
    assert source_of(path, ignored=("Comment",)).kind == "restaurants"
    source_of(path, columns={"text": "Comment"}).check()


def test_diners_home_towns_do_not_become_branches(tmp_path):
    path = write(tmp_path / "a.csv", "Name,City,Review\nAnn,Leeds,Good\nBo,Hull,Fine\n")
    assert '--ignore "City"' in doubt_about(path, restaurant="Oak", city="York")
    assert [review.place.city for review in entries_of(path, ignored=("city",))] == ["", ""]


def scores(tmp_path, values, heading="Score"):
    return write(tmp_path / "a.csv", [{"restaurant": "Oak", "text": "Fine", heading: value} for value in values])


@pytest.mark.parametrize("values", [[9, 4, 10, 5], [80, 45], [3] * 250 + [8] * 250])
def test_a_longer_scale_does_not_pass_for_stars(tmp_path, values):
    assert "--out-of 10" in doubt_about(scores(tmp_path, values))


@pytest.mark.parametrize(("heading", "out_of"), [("Score", 10), ("Score (0-10)", None), ("Rating out of 10", None)])
def test_a_scale_of_ten_is_halved(tmp_path, heading, out_of):
    *reviews, bad = entries_of(scores(tmp_path, [9, 4, 0, "4/5", 11], heading), out_of=out_of)
    assert [review.stars for review in reviews] == [4.5, 2, 1, 4]
    assert bad.cause == '"11" is not a rating from 1 to 10'


def test_a_takeouts_photos_and_posts_are_passed_over(tmp_path):
    folder = tmp_path / "Takeout" / "account-1" / "location-9"
    write(folder / "data.json", {"name": "locations/9", "title": "Oak", "metadata": {"placeId": "x"}})
    write(folder / "media-1.json", {"name": "locations/9/media/1", "description": "Our terrace"})
    found = find_sources([tmp_path], Options(restaurant="Oak"))
    assert ([source.kind for source in found.sources], len(found.passed_over)) == (["restaurants"], 1)


def test_ignoring_one_of_two_currencies_reads_the_other(tmp_path):
    path = write(tmp_path / "a.csv", "Dish,Price (EUR),Price (GBP)\nSoup,7,6\n")
    (line,) = entries_of(path, ignored=("Price (EUR)",))
    assert (line.price, line.currency) == (6, "GBP")
