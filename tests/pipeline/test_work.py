"""The stages together, with the real reader."""

import pytest
from django.core.management import call_command

from ratings.models import (
    Alias,
    Aspect,
    AspectRating,
    City,
    DishRating,
    MenuItem,
    Opinion,
    Pending,
    Progress,
    Reading,
    Restaurant,
    Review,
    Typical,
)
from ratings.pipeline import queue, snapshots, stages, work

pytestmark = pytest.mark.django_db

TEXTS = [
    "The lasagna was delicious but our waiter was rude.",
    "Loved the lasagna. The staff were unfriendly, though.",
    "Excellent lasagna! Terrible service.",
    "La comida estaba muy rica y el camarero fue muy amable con nosotros toda la noche.",
    "",
]


def add(place, *texts, **options):
    reviews = [Review.objects.create(restaurant=place, text=text, stars=4) for text in texts]
    queue.enqueue([(review.pk, place.pk) for review in reviews], **options)
    return reviews


def restaurant(slug):
    place = Restaurant.objects.create(slug=slug, name=slug, city=City.objects.get_or_create(slug="leeds")[0])
    MenuItem.objects.create(restaurant=place, name="Lasagna")
    return place


def ratings(place):
    return {row[0]: row[1:] for row in place.ratings.values_list("aspect", "score", "low", "high", "reviews")}


@pytest.fixture
def place():
    place = restaurant("the-quay")
    add(place, *TEXTS)
    assert not work.finish()
    return place


def test_reviews_become_ratings_of_aspects_and_dishes(place):
    assert ratings(place)["food"][0] > 3.5 > 2.7 > ratings(place)["service"][0]
    lasagna = DishRating.objects.get(aspect="")
    assert (lasagna.dish.name, lasagna.popularity, lasagna.positive) == ("Lasagna", 3, 3)


def test_other_languages_and_bare_stars_are_counted_and_not_rated(place):
    summary = place.summary
    assert (summary.reviews, summary.not_english, summary.stars, ratings(place)["restaurant"][3]) == (5, 1, 4, 3)


def test_stars_are_never_an_input(place):
    before = ratings(place)
    Review.objects.update(stars=1)
    queue.touch([place.pk])
    work.finish()
    assert ratings(place) == before


def test_other_batches_in_another_order_give_the_same_ratings(place):
    other = restaurant("the-other-quay")
    for text in reversed(TEXTS):
        add(other, text)
        work.finish()
    assert ratings(other) == ratings(place)


@pytest.mark.parametrize("what", ["readings", "dishes", "ratings"])
def test_derived_data_can_be_rebuilt(place, what):
    before, opinions = ratings(place), Opinion.objects.count()
    AspectRating.objects.all().delete()
    call_command("rebuild", what)
    assert (ratings(place), Opinion.objects.count()) == (before, opinions)


def test_an_edited_review_loses_its_old_reading_at_once(place):
    review = place.reviews.get(text=TEXTS[0])
    Review.objects.filter(pk=review.pk).update(text="Parking is a nightmare.")
    queue.enqueue([(review.pk, place.pk)])
    assert not review.opinions.exists()
    work.finish()
    assert [opinion.aspect for opinion in review.opinions.all()] == ["parking"]


def test_a_hidden_review_stops_counting(place):
    place.reviews.filter(text=TEXTS[0]).update(hidden=True)
    queue.touch([place.pk])
    work.finish()
    assert ratings(place)["restaurant"] == (None, None, None, 2)
    assert DishRating.objects.get(aspect="").popularity == 2


def test_a_merge_in_the_tree_needs_no_new_reading_or_matching(place):
    opinions = list(Opinion.objects.values())
    Aspect.objects.filter(slug="staff-behaviour").delete()
    Alias.objects.create(slug="staff-behaviour", aspect_id="ambience")
    queue.rate_all_again()
    assert [stage.due() for stage in (stages.READ, stages.MATCH, stages.RATE)] == [False, False, True]
    work.finish()
    assert ratings(place)["ambience"][3] == 2
    assert list(Opinion.objects.values()) == opinions


def test_a_change_between_matching_and_rating_is_not_missed(place):
    queue.touch([place.pk])
    assert stages.MATCH.step()
    add(place, "Parking is a nightmare.")
    assert stages.RATE.step()
    assert Progress.objects.stale().exists()
    work.finish()
    assert "parking" in ratings(place)


def test_a_diners_review_is_rated_in_one_step_behind_a_backlog(place):
    add(place, *["Good."] * 100)
    add(place, "Parking is a nightmare.", urgent=True)
    stages.step()
    assert "parking" in ratings(place)
    assert Pending.objects.count() == 100
    assert not Progress.objects.get().urgent


def test_the_fast_lane_takes_only_what_a_person_waits_for_and_only_once(place):
    add(restaurant("the-other-quay"), "Good.")
    add(place, "The soup was cold.", urgent=True)
    queue.claim(Pending.objects.all()).rows.update(**queue.UNLEASED)
    assert not stages.step_for_people()

    Pending.objects.filter(urgent=True).delete()
    add(place, "Parking is a nightmare.", urgent=True)
    assert stages.step_for_people()
    assert "parking" in ratings(place)
    assert (Pending.objects.count(), Progress.objects.stale().count(), stages.step_for_people()) == (1, 1, False)


def test_a_rerun_does_not_wait_for_a_dead_workers_lease(place):
    add(place, "Parking is a nightmare.")
    queue.claim(Pending.objects.all())
    assert not work.finish()
    assert Reading.objects.count() == len(TEXTS) + 1


def test_typical_means_follow_an_import_at_once_and_single_reviews_later(place):
    food = place.ratings.get(aspect="food").mean
    assert set(Typical.objects.filter(aspect="food").values_list("city", "mean")) == {
        (None, food),
        (place.city_id, food),
    }
    add(place, "The food was awful.", urgent=True)
    stages.step()
    assert not snapshots.due()
    snapshots.hurry()
    stages.step()
    assert Typical.objects.get(aspect="food", city=None).mean < food
