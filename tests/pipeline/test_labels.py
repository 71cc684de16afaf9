import pytest

from ratings.models import Label, Mention, MenuItem, Opinion, Review
from ratings.pipeline import labels, queue
from ratings.pipeline.read import store_readings
from ratings.reading import results
from ratings.reading.labels import LabelledOpinion, LabelledSentence
from ratings.reading.results import Span
from tests import known_readings as known
from tests.known_readings import Says

pytestmark = pytest.mark.django_db

TEXT = "I had the wild risotto. It was cold. Staff were kind."
FIRST, SECOND, THIRD = Span(0, 23), Span(24, 36), Span(37, 53)
RISOTTO, WILD_RISOTTO, COLD = Span(15, 22), Span(10, 22), Span(31, 35)
IT_WAS_COLD = LabelledSentence(SECOND, (LabelledOpinion("cooking", 2, WILD_RISOTTO, COLD, dish=True),))
MODELS = results.Reading(
    "en",
    (
        results.Opinion("comfort", 4, 4.0, 0.6, True, SECOND, RISOTTO, COLD),
        results.Opinion("staff-behaviour", 4, 4.0, 0.9, True, THIRD, None, Span(48, 52)),
    ),
    (results.Mention(RISOTTO, FIRST),),
)


@pytest.fixture
def review():
    return known.review(known.restaurant("Forno", menu=["Risotto"]), TEXT, Says("comfort", 4, "cold", "risotto"))


def read_by_a_new_model(review):
    store_readings({review.pk: MODELS}, "another")
    return list(review.opinions.order_by("pk").values_list("aspect", "sentiment", "checked", "mention__start"))


def test_a_label_masks_its_own_sentence_only_and_finds_the_dish_however_it_is_cut(review):
    labels.accept(review, IT_WAS_COLD, "crowd")
    assert read_by_a_new_model(review) == [("cooking", 2, True, 15), ("staff-behaviour", 4, False, None)]
    assert Mention.objects.count() == 1


def test_relabelling_a_dishs_name_keeps_later_opinions_on_it(review):
    labels.accept(review, LabelledSentence(FIRST, (LabelledOpinion("dish", 3, WILD_RISOTTO, dish=True),)), "crowd")
    assert read_by_a_new_model(review) == [("comfort", 4, False, 10), ("staff-behaviour", 4, False, None)]


@pytest.mark.parametrize(("sentiment", "on_the_dish"), [(5, [("comfort", 4)]), (1, [("dish", 1)]), (None, [])], ids=str)
def test_a_dishs_sentiment_replaces_the_models_only_where_their_sides_differ(review, sentiment, on_the_dish):
    labels.accept_mention(review, RISOTTO, FIRST, "item", sentiment, "crowd")
    assert [row[:2] for row in read_by_a_new_model(review) if row[3]] == on_the_dish


def test_it_is_suspended_while_the_text_is_edited(review):
    labels.accept(review, IT_WAS_COLD, "crowd")
    Review.objects.update(text=TEXT + " Honest.")
    assert ("comfort", 4, False, 15) in read_by_a_new_model(review)
    Review.objects.update(text=TEXT)
    assert ("cooking", 2, True, 15) in read_by_a_new_model(review)


def test_it_outlives_its_review_and_holds_for_the_same_text_imported_again(review):
    labels.accept(review, IT_WAS_COLD, "crowd")
    review.restaurant.delete()
    again = known.review(known.restaurant("Forno"), TEXT)
    assert Label.objects.get().review == again
    assert list(again.opinions.values_list("aspect", "checked")) == [("cooking", True)]


def test_it_reaches_the_ratings_survives_a_new_menu_and_can_be_withdrawn(review):
    label = labels.accept(review, IT_WAS_COLD, "crowd")
    known.rate()
    MenuItem.objects.update(name="Wild Risotto")
    queue.touch([review.restaurant_id])
    known.rate()
    assert review.restaurant.dish_ratings.get(aspect="cooking").mean == 2
    labels.withdraw(label)
    known.rate()
    assert not Opinion.objects.filter(checked=True).exists()
