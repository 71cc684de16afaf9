import csv
import html
import io
import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ratings.models import City, Cuisine
from ratings.pages.trends.analyses import CONTENTS
from ratings.queries.trends.analyses import ANALYSES
from tests.known_readings import Says, rate, restaurant, review, votes

pytestmark = pytest.mark.django_db


def links(response, start):
    return list(dict.fromkeys(map(html.unescape, re.findall(f'href="({start}[^"]*)"', response.text))))


def test_the_overview_leads_to_every_analysis():
    assert sorted(slug for slugs in CONTENTS.values() for slug in slugs) == sorted(ANALYSES)


def test_with_no_data_every_chart_says_what_it_needs(client):
    assert "No city has trends yet" in client.get("/trends/").text
    assert "No city has trends yet" in client.get("/trends/cities/").text
    for slug, analysis in ANALYSES.items():
        assert html.escape(analysis.wanting) in client.get(f"/trends/{slug}/").text
        assert len(client.get(f"/trends/{slug}.csv").text.splitlines()) == 1


def test_a_city_with_no_dates_stars_or_prices_shows_what_it_has(client):
    place = restaurant("Tasca")
    for _ in range(10):
        review(place, "The ramen was lovely.", Says("taste", 5, "lovely", "ramen"), date=None)
    restaurant("Unreviewed", "Porto")
    rate()
    page = client.get("/trends/cities/lisbon/").text
    assert "<strong>Ramen</strong>" in page
    assert "It needs dated reviews" in page
    assert "We know only 1 restaurant here" in page
    assert "No trends here yet" in client.get("/trends/cities/porto/").text


def test_every_figure_opens_its_restaurants_and_they_open_their_sentences(client, demo):
    opened = set()
    for slug in ANALYSES:
        for figure in links(client.get(f"/trends/{slug}/"), "/trends/behind/")[:2]:
            restaurants = links(client.get(figure), '/restaurants/[^/"]+/')
            assert client.get(restaurants[0]).status_code == 200, figure
            opened.add(re.search(r"measure=(\w+)", figure)[1])
    assert opened == {"aspect", "category", "named", "word", "band", "price", "stars", "length"}


def test_the_restaurants_behind_a_figure_are_those_that_it_counts(client):
    thai = Cuisine.objects.create(slug="thai", name="Thai")
    for name, sentiment, fields in [
        ("A", 5, {}),
        ("B", 3, {}),
        ("Shut", 1, {"closed": True}),
        ("Far", 1, {"city": "Faro"}),
    ]:
        votes(place := restaurant(name, **fields), "taste", [sentiment] * 3)
        place.cuisines.add(thai)
    votes(restaurant("Not Thai"), "taste", [1] * 3)
    rate()
    chart = client.get("/trends/dishes-by-cuisine/?city=lisbon")
    assert "2 restaurants, 6 reviews</small></span> <b>4.0</b>" in chart.text
    [figure] = links(chart, "/trends/behind/")
    lines = client.get(figure).context["lines"]
    assert [(line.value, line.href) for line in lines] == [
        ("5.0", "/restaurants/a/aspects/dish/"),
        ("3.0", "/restaurants/b/aspects/dish/"),
    ]


def test_a_years_figure_opens_only_that_years_sentences(client):
    place = restaurant("Tasca")
    for year, sentiment in ((2024, 2), (2025, 5)):
        for _ in range(3):
            review(place, f"Service in {year} was so.", Says("speed", sentiment, "so"), date=date(year, 12, 31))
    rate()
    figure = links(client.get("/trends/over-time/?aspect=service"), "/trends/behind/")[0]
    [line] = client.get(figure).context["lines"]
    assert (line.value, line.place.reviews) == ("2.0", 3)
    assert [quote.date.year for quote in client.get(line.href).context["quotes"]] == [2024] * 3


def test_names_stay_text_in_charts_and_spreadsheets(client):
    votes(restaurant("Tasca"), "taste", [4, 4, 5])
    City.objects.update(name='=1+1"><script>')
    rate()
    for path in ("/trends/", "/trends/dishes-by-city/", "/trends/cities/lisbon/", "/trends/city-aspects/"):
        page = client.get(path).text
        assert "=1+1&quot;&gt;&lt;script&gt;" in page
        assert "<script>" not in page
    [row] = csv.DictReader(io.StringIO(client.get("/trends/dishes-by-city.csv").content.decode("utf-8-sig")))
    assert row == {
        "group": "Cities with few restaurants",
        "ranked": "false",
        "name": "'=1+1\"><script>",
        "value": "4.333",
        "low": "",
        "high": "",
        "unit": "score",
        "currency": "",
        "restaurants": "1",
        "reviews": "3",
        "note": "",
    }


def test_queries_and_size_do_not_grow_with_the_cities(client):
    def measure():
        rate()
        counts = []
        for path in ("/trends/", "/trends/aspects-by-city/", "/trends/city-aspects/", "/trends/behind/"):
            with CaptureQueriesContext(connection) as queries:
                assert len(client.get(path).content) < 60_000
            counts.append(len(queries))
        return counts

    votes(restaurant("Tasca"), "taste", [4] * 3)
    few = measure()
    for n in range(64):
        votes(restaurant(f"Place {n}", f"City {n}"), "taste", [4] * 3)
    assert measure() == few
    assert "The CSV has 5 more." in client.get("/trends/aspects-by-city/").text
    assert len(client.get("/trends/aspects-by-city.csv").text.splitlines()) == 1 + 65


def test_wrong_parameters_are_refused(client):
    votes(restaurant("Tasca"), "taste", [4] * 3)
    rate()
    refused = {
        400: [
            *("over-time/?aspect=food-safety", "over-time/?aspect=nope", "over-time.csv?city=nope"),
            *("best-dishes/?city=%00", "behind/?subject=food-safety", "behind/?measure=nope", "behind/?level=9"),
            *("behind/?measure=band&subject=USD:7", "behind/?measure=band", "behind/?last_year=2020"),
            *("behind/?measure=band&subject=:50000000000", "behind/?first_year=1&last_year=9999"),
            *("behind/?first_year=2020&last_year=2019", "behind/?first_year=x", "cities/?page=0"),
        ],
        404: [
            *("nope/", "nope.csv", "cities/nope/", "cities/?page=2", "behind/?page=2"),
            *("behind/?cuisine=nope", "behind/?measure=category&subject=nope"),
        ],
    }
    for status, paths in refused.items():
        assert {path: client.get(f"/trends/{path}").status_code for path in paths} == dict.fromkeys(paths, status)
    for query in ("measure=word&subject=x", "first_year=9999", "measure=price&subject=XXX"):
        assert "No restaurant has a figure" in client.get(f"/trends/behind/?{query}").text
