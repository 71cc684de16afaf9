"""What rating costs: one change is paid for by its own restaurant, and by the rows that it changes."""

from collections import Counter
from contextlib import contextmanager

import pytest
from django.db import connection

from ratings.models import AspectRating, CategoryRating, DishRating, History, Progress, Summary, Tally, User
from ratings.pipeline import diners, queue, stages
from ratings.pipeline.deciding import moderation
from tests import known_readings as known

pytestmark = pytest.mark.django_db

RESULTS = [AspectRating, DishRating, CategoryRating, Summary, Tally, History]
TEXT = "The tonkotsu ramen was delicious, but our waiter was rude."


def rated_restaurant(name):
    place = known.restaurant(name, menu=["Tonkotsu Ramen", "Gyoza"])
    known.votes(place, "taste", [5, 4, 5], "tonkotsu ramen")
    known.votes(place, "portion", [2], "gyoza")
    known.votes(place, "parking", [1, 2, 3])
    known.rate()
    return place


@contextmanager
def rows_written():
    written = Counter()

    def count(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        for model in RESULTS:
            if not sql.startswith("SELECT") and f'"{model._meta.db_table}"' in sql:
                written[model] += context["cursor"].rowcount
        return result

    with connection.execute_wrapper(count):
        yield written


def rows_of(place):
    return [list(model.objects.filter(restaurant=place).order_by("pk").values()) for model in [*RESULTS, Progress]]


def review_until_rated(place, diner):
    diners.save_review(User.objects.create(username=diner), place, TEXT, 4)
    while stages.step_for_people():
        pass
    assert not Progress.objects.stale().filter(pk=place.pk).exists()


def test_rating_again_writes_nothing_if_nothing_has_changed():
    rated_restaurant("Lido")
    for only_aspects in (False, True):
        queue.rate_all_again(only_aspects=only_aspects)
        with rows_written() as written:
            known.rate()
        assert not written


def test_a_new_opinion_rewrites_its_aspect_and_those_above_and_no_dish():
    place = rated_restaurant("Lido")
    known.votes(place, "speed", [5])
    with rows_written() as written:
        known.rate()
    # Speed, service and the restaurant, and the weights of the restaurant's two other branches.
    assert (written[AspectRating], written[DishRating], written[CategoryRating]) == (5, 0, 0)
    assert place.ratings.get(aspect="restaurant").reviews == 8


def test_the_rows_of_what_is_no_longer_said_go():
    place = rated_restaurant("Lido")
    moderation.hide(place.reviews.get(text__contains="gyoza"))
    known.rate()
    assert not place.ratings.filter(aspect="portion").exists()
    assert not place.tallies.filter(subject="portion").exists()
    assert set(place.dish_ratings.values_list("dish__name", flat=True)) == {"Tonkotsu Ramen"}


def test_a_new_review_changes_no_row_of_another_restaurant():
    place, other = rated_restaurant("Lido"), rated_restaurant("Kobe")
    before = rows_of(other)
    review_until_rated(place, "ines")
    assert place.summary.reviews == 8
    assert rows_of(other) == before


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite counts the steps of its queries")
def test_a_new_review_takes_the_database_as_many_steps_however_many_other_restaurants_there_are():
    def steps(place):
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1)
        try:
            review_until_rated(place, place.slug)
        finally:
            connection.connection.set_progress_handler(None, 1)
        return len(counted)

    first, second, third = map(rated_restaurant, ["Lido", "Kobe", "Nara"])
    steps(first)  # The first also has the statements compiled.
    few = steps(second)
    for number in range(others := 12):
        rated_restaurant(f"Other {number}")
    # Passing over a row takes at least two steps, so one scan of any of their tables would show.
    assert steps(third) - few < 2 * others
