"""What holds for every page of a restaurant and its dishes."""

import datetime
import html
import re
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.models import Alias, Dish, MenuItem, Opinion, Photo, Restaurant, Review
from ratings.pipeline import queue
from tests.known_readings import Says, rate, restaurant, review, votes

MARKUP = "<i onclick='x'>"
AWKWARD = ["\0", "-1", "0", "1.5", "nan", "9" * 30, "9" * 5000, "é🍜", MARKUP, "%", "(", "\\", " ", "100000"]
PARAMETERS = ["page", "q", "sign", "aspect", "dish", "category", "city", "sort", "only"]


def pages_of(place):
    at = place.get_absolute_url()
    dish = Dish.objects.get(restaurant=place, key__contains="miso")
    return [
        *(at + rest for rest in ("", "menu/", "reviews/", "categories/ramen/", "categories/ramen/?only=any")),
        *(f"{at}aspects/{aspect}/" for aspect in ("restaurant", "taste", "parking", "food-safety")),
        f"{at}reviews/?dish={dish.pk}&q=ramen",
        f"{at}reviews/{place.reviews.visible().earliest('pk').pk}/",
        dish.get_absolute_url(),
        "/categories/ramen/",
        "/dishes/",
        "/dishes/?q=ramen",
    ]


@pytest.fixture
def place(db):
    place = restaurant("Кафе 麺", menu=[("Miso Ramen", "12.50"), "Shoyu Ramen", "Shio Ramen"])
    votes(place, "taste", [5, 5, 4, 1], "miso ramen")
    votes(place, "portion", [4] * 4, "shoyu ramen")
    votes(place, "taste", [1, 2, 2], "ramen")
    review(place, "It made me ill.", Says("food-safety", 1, "ill"))
    rate()
    return place


def test_awkward_parameters_never_cause_a_server_error(place, client):
    for url in {url.partition("?")[0] for url in pages_of(place)} - {place.get_absolute_url()}:
        assert client.get(url).status_code == 200
        for value in AWKWARD:
            response = client.get(url, dict.fromkeys(PARAMETERS, value))
            assert response.status_code in (200, 400, 404), (url, value)
            assert MARKUP not in response.text
    for url in (place.get_absolute_url() + "reviews/", place.get_absolute_url() + "menu/", "/dishes/"):
        statuses = [client.get(url, {"q": value}).status_code for value in AWKWARD]
        assert statuses == [400 if value == "\0" or len(value) > 200 else 200 for value in AWKWARD]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("{at}reviews/?sign=great", 400),
        ("{at}reviews/?aspect=flavour", 400),
        ("{at}reviews/?aspect=food-safety", 400),
        ("{at}reviews/?dish=987654", 400),
        ("{at}reviews/?page=9", 404),
        ("{at}reviews/" + "9" * 30 + "/", 404),
        ("{at}aspects/flavour/", 404),
        ("{at}categories/nothing/", 404),
        ("/restaurants/%00/", 404),
        ("/dishes/" + "9" * 30 + "/", 404),
        ("/categories/ramen/?city=atlantis", 400),
    ],
)
def test_what_does_not_exist_is_refused(place, client, path, status):
    assert client.get(path.format(at=place.get_absolute_url())).status_code == status


def test_markup_in_any_text_stays_text(place, client):
    text = f"The miso ramen {MARKUP} was good {MARKUP} but I was ill."
    review(place, text, Says("taste", 5, f"good {MARKUP}", "miso ramen"), Says("food-safety", 1, "ill"))
    rate()
    Restaurant.objects.update(name=MARKUP, address=MARKUP)
    Dish.objects.update(name=MARKUP, description=MARKUP, section=MARKUP, currency="<i ")
    Photo.objects.create(restaurant=place, image="a.jpg", caption=MARKUP)
    for url in pages_of(place):
        page = client.get(url).text
        assert "<i " not in page, url
        assert not re.search(r"<style|\sstyle=|<script(?![^>]* src=)", page), url


def test_a_hidden_review_and_its_photo_show_nowhere_even_before_rating_again(place, client):
    said = Says("taste", 5, "good", "miso ramen"), Says("food-safety", 1, "ill")
    hidden = review(place, "The miso ramen was good, you scoundrels, though the scoundrels made me ill.", *said)
    rate()
    dish = Dish.objects.get(key__contains="miso")
    Photo.objects.create(restaurant=place, review=hidden, dish=dish, image="a.jpg", caption="scoundrels")
    assert sum("scoundrels" in client.get(url).text for url in pages_of(place)) >= 7
    Review.objects.filter(pk=hidden.pk).update(hidden=True)
    assert [url for url in pages_of(place) if "scoundrels" in client.get(url).text] == []
    assert client.get(f"{place.get_absolute_url()}reviews/{hidden.pk}/").status_code == 404


def test_queries_and_size_do_not_grow_with_the_data(place, client):
    def measure():
        for url in pages_of(place):
            client.get(url)
            with CaptureQueriesContext(connection) as queries:
                assert len(client.get(url).content) < 60_000, url
            yield url, len(queries)

    for dish in ("miso ramen", "shoyu ramen"):
        votes(place, "taste", [4] * 9, dish)
    rate()
    before = dict(measure())
    MenuItem.objects.bulk_create(MenuItem(restaurant=place, position=9 + n, name=f"Platter {n}a") for n in range(300))
    for aspect in ("taste", "portion", "speed", "decor", "food-safety"):
        votes(place, aspect, [5, 1, 3, 4, 2] * 2, "shio ramen")
    for number in range(4):
        votes(restaurant(f"Rival {number}", menu=["Spicy Ramen"]), "taste", [4] * 3, "spicy ramen")
    rate()
    assert {url: count for url, count in measure() if count > before[url]} == {}


def test_an_old_aspect_slug_leads_to_its_new_home_for_now(place, client):
    Alias.objects.create(slug="flavour", aspect_id="taste")
    at = place.get_absolute_url()
    response = client.get(f"{at}aspects/flavour/?sign=bad")
    assert (response.status_code, response.url) == (302, f"{at}aspects/taste/?sign=bad")
    assert "7 reviews" in client.get(f"{at}reviews/?aspect=flavour").text


def test_checked_opinions_say_so(place, client):
    url = place.get_absolute_url() + "aspects/taste/"
    assert "Checked by people" not in client.get(url).text
    Opinion.objects.filter(sentiment=4).update(checked=True)
    assert client.get(url).text.count("Checked by people") == 1


def test_the_first_screen_says_what_the_score_rests_on(place, client):
    review(place, "Muito bom.", language="pt", stars=4, date=datetime.date(2021, 2, 3))
    queue.touch([place.pk])
    rate()
    glance = client.get(place.get_absolute_url()).text.partition('class="jump"')[0]
    for fact in ("13 reviews", "Feb 2021 to Jun 2026", "★ 4.0", "1 review not in English", "Miso Ramen", "Ramen (any)"):
        assert fact in glance


def test_a_restaurant_with_nothing_has_pages_that_say_so(db, client):
    at = restaurant("New", city=None).get_absolute_url()
    for url in (at, at + "menu/", at + "reviews/", at + "aspects/food/", at + "aspects/food-safety/", "/dishes/"):
        assert 'class="empty"' in client.get(url).text, url


def test_every_link_on_a_demo_restaurants_page_opens(demo, client):
    at = "/restaurants/armadillo-moon-cantina-austin/"
    page = client.get(at).text
    links = {html.unescape(link) for link in re.findall(r'<a [^>]*href="([^"]*)"', page)}
    assert len(links) > 40
    for link in links:
        if link.startswith("#"):
            assert f'id="{link[1:]}"' in page
        else:
            assert client.get(urljoin(at, link), follow=True).status_code == 200, link
