import random
from itertools import product

import pytest

from ratings.models import AspectRating, Dish, Job, Label, LinkPin, Mention, Opinion, Pending, Reading, Review, Taught
from ratings.pipeline import queue
from ratings.pipeline.learning import jobs, switching
from ratings.pipeline.learning.live import live_reader, live_version
from ratings.reading.shipped import shipped_version
from tests.known_readings import Says, restaurant, review
from tests.teaching import add_reviews, finish, label_aquariums

pytestmark = pytest.mark.django_db

UNLABELLED = "We found the aquarium lovely."


def retrain(part="reader"):
    jobs.ask(part)
    jobs.learn_next()
    return Taught.objects.newest_first().first()


def aspects_of(one):
    return list(Opinion.objects.filter(review=one).values_list("aspect", flat=True))


def test_labels_change_how_other_reviews_are_read_until_the_model_is_rolled_back():
    place = label_aquariums()
    other, ordinary = add_reviews(place, [UNLABELLED, "The waiter was rude."])
    finish()
    shipped = aspects_of(other), aspects_of(ordinary)
    assert "families" not in shipped[0]

    model = retrain()
    assert (model.state, model.labels, model.report["objections"]) == ("live", 126, [])
    jobs.learn_next()
    # The old reading and the old ratings stay up while the reviews wait.
    assert Pending.objects.count() == 128
    assert aspects_of(other) == shipped[0]
    assert AspectRating.objects.filter(restaurant=place).exists()
    finish()
    assert (aspects_of(other), aspects_of(ordinary)) == (["families"], shipped[1])
    assert set(Reading.objects.values_list("model", flat=True)) == {live_version()} != {shipped_version()}

    assert "not clearly better" in retrain().report["objections"][0]
    assert switching.roll_back(model)
    assert not switching.roll_back(model)
    finish()
    assert (aspects_of(other), live_version()) == (shipped[0], shipped_version())


@pytest.mark.parametrize(
    ("sentiment", "objection"),
    [(lambda right: 6 - right, "swap praise and complaint"), (lambda right: 5, "126 of 126 are positive")],
)
def test_wrong_or_one_sided_labels_are_turned_down(sentiment, objection):
    label_aquariums(sentiment=sentiment)
    model = retrain()
    assert (model.state, live_version()) == ("turned down", shipped_version())
    assert objection in " ".join(model.report["objections"])
    assert not Job.objects.exists()


def test_labels_on_edited_hidden_or_deleted_reviews_teach_nothing():
    label_aquariums()
    ids = list(Review.objects.order_by("pk").values_list("pk", flat=True))
    Review.objects.filter(pk__in=ids[:40]).update(text="Rewritten.")
    Review.objects.filter(pk__in=ids[40:80]).update(hidden=True)
    Review.objects.filter(pk__in=ids[80:120]).delete()
    assert Label.objects.count() == 126
    assert retrain().report["objections"] == ["It takes 50 accepted labels to learn and to test, and there are 6."]


def test_a_model_fitted_on_another_reader_is_never_used_and_is_fitted_again():
    label_aquariums()
    old = switching.record("reader", "live", b"not arrays for this reader", 126, {})
    Taught.objects.update(base="minilm-earlier.1")
    assert live_reader().version == shipped_version()
    finish()
    old.refresh_from_db()
    assert (old.state, Taught.objects.live().get().base) == ("outdated", shipped_version())


def test_rolling_back_returns_to_the_model_before():
    first, second = (switching.record("reader", "draft", packed, 50, {}) for packed in (b"1", b"2"))
    switching.switch_on(first)
    version = live_version()
    switching.switch_on(second)
    assert live_version() != version
    switching.roll_back(second)
    assert (Taught.objects.live().get(), live_version()) == (first, version)


def test_asking_twice_is_one_job_and_voids_the_run_in_hand():
    jobs.ask("reader")
    claim = queue.claim(Job.objects.all())
    jobs.ask("reader")
    assert (Job.objects.count(), claim.lock()) == (1, set())


def test_a_job_that_keeps_failing_is_set_aside_with_its_cause():
    jobs.ask("aspect", "never-described")
    while jobs.due():
        jobs.learn_next()
    assert "DoesNotExist" in Job.objects.set_aside().get().error


MEATS = ["Lamb", "Beef", "Pork", "Duck", "Goat", "Tofu", "Prawn", "Squid", "Crab", "Turkey"]


def pin_links(dish_of):
    """Diners here call each "Lamb Pie" a "lamb pasty bake with gravy", which the shipped matcher will not risk."""
    place = restaurant("Pie Shop", menu=[f"{meat} {kind}" for meat in MEATS for kind in ("Pie", "Noodle Soup")])
    named = [(meat, f"{meat.lower()} pasty bake with gravy", visit) for meat, visit in product(MEATS, range(8))]
    reviews = [
        review(place, f"On visit {visit} the {words} was good.", Says("dish", 4, "good", words))
        for _, words, visit in named
    ]
    finish()
    for one, (meat, words, _) in zip(reviews, named, strict=True):
        dish = Dish.objects.get(name=dish_of(meat))
        LinkPin.objects.create(review=one, start=one.text.index(words), words=words, dish=dish)
    return place


def test_corrected_links_teach_the_matcher():
    place = pin_links(lambda meat: f"{meat} Pie")
    words = "duck pasty bake with gravy"
    other = review(place, f"My {words} was bad.", Says("dish", 2, "bad", words))
    finish()
    assert not Mention.objects.filter(review=other, dish__name="Duck Pie").exists()
    model = retrain("matcher")
    assert model.report["objections"] == []
    finish()
    assert Mention.objects.get(review=other).dish.name == "Duck Pie"
    switching.roll_back(model)
    finish()
    assert not Mention.objects.filter(review=other, dish__name="Duck Pie").exists()


def test_links_made_at_random_are_turned_down():
    chance = random.Random(0)
    pin_links(lambda meat: f"{chance.choice(MEATS)} {chance.choice(['Pie', 'Noodle Soup'])}")
    assert retrain("matcher").state == "turned down"
