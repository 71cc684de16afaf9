import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from ratings.models import AspectRating, Flag, Import, Label, Redaction, Review, User
from ratings.pipeline import diners, labels
from ratings.pipeline.deciding import moderation, redaction
from ratings.pipeline.undo import undo
from ratings.reading.labels import LabelledSentence
from ratings.reading.results import Span
from tests import known_readings as known

ROW = {"restaurant": "Lido", "city": "Lisbon", "review_id": "a8f3-k2m9-zz", "date": "2024-01-02", "title": "Al again"}
TEXT = "AL was rude. Also, Al’s soup."


def imported(bring, text=TEXT, **more):
    return bring({"reviews.csv": [ROW | {"text": text} | more]})


@given(st.text(), st.lists(st.text(), max_size=3))
def test_masking_moves_nothing(text, names):
    masked = redaction.masked(text, names)
    assert all(after in (before, redaction.MASK) for before, after in zip(text, masked, strict=True))


def test_a_name_is_hidden_as_a_whole_word_and_can_be_shown_again(bring):
    imported(bring)
    diners.flag_review(review := Review.objects.get(), "", None)
    label = labels.accept(review, LabelledSentence(Span(0, 8), ()), Label.Source.REVIEWER)
    moderation.hide_name(review, "al")
    assert Review.objects.values_list("title", "text").get() == (
        "██ again",
        "██ again\n\n██ was rude. Also, ██’s soup.",
    )
    assert Flag.objects.get().quoted == Review.objects.get().text
    assert Label.objects.get(pk=label.pk).holds()
    with pytest.raises(ValidationError, match="whole word"):
        moderation.hide_name(review, "sou")
    moderation.show_name(review, "al")
    assert (Review.objects.get().text, Redaction.objects.count()) == (review.text, 0)


def test_a_hidden_name_outlasts_the_same_text_an_edit_and_the_edits_undoing(bring):
    imported(bring)
    moderation.hide_name(Review.objects.get(), "Al")
    hidden = Review.objects.get().text
    assert imported(bring, useful="1").count("known") == 1
    edit = imported(bring, "Al was kind this time.")
    assert Review.objects.get().text == "██ again\n\n██ was kind this time."
    undo(Import.objects.get(pk=edit.import_id))
    assert Review.objects.get().text == hidden


def test_rulings_apply_again_when_an_undone_import_is_repeated(bring):
    first = imported(bring)
    moderation.hide_name(Review.objects.get(), "Al")
    moderation.hide(Review.objects.get())
    before = Review.objects.values_list("text", "hidden").get()
    undo(Import.objects.get(pk=first.import_id))
    assert not Redaction.objects.exists()
    imported(bring)
    assert Review.objects.values_list("text", "hidden").get() == before


def test_a_diner_cannot_bring_a_hidden_name_back(db):
    ann, place = User.objects.create(username="ann"), known.restaurant("Lido")
    moderation.hide_name(diners.save_review(ann, place, "Maria was rude.", 1), "Maria")
    assert diners.save_review(ann, place, "It was MARIA, I say.", 1).text == "It was █████, I say."


def test_a_hidden_review_stops_counting_and_its_flags_are_settled(db):
    known.votes(known.restaurant("Lido"), "speed", [1, 5, 5, 5])
    diners.flag_review(rant := Review.objects.earliest("pk"), "spam", None)
    for hidden, expected in ((True, (3, 0)), (False, (4, 1))):
        moderation.hide(rant, hidden=hidden)
        known.rate()
        assert AspectRating.objects.values_list("reviews", "negative").get(aspect="speed") == expected
    assert not Flag.objects.open().exists()
