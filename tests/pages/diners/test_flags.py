import pytest

from ratings.models import Flag
from tests import known_readings
from tests.known_readings import Says


@pytest.fixture
def review(place):
    return known_readings.review(place, "😍 We came late. Oh, great service.", Says("service", 5, "great"))


def test_anyone_can_flag_a_misread_sentence_and_sending_it_twice_counts_once(client, review):
    address = f"/flag/{review.pk}/?at=16"
    assert "We read it as service: praise" in client.get(address).text
    for _ in range(2):
        client.post(address, {"note": "Sarcasm"})
    assert list(Flag.objects.values_list("kind", "quoted", "note")) == [("misread", "Oh, great service.", "Sarcasm")]


def test_a_flag_does_not_hide_the_review(client, review, diner):
    assert "We came late" in client.post(f"/flag/{review.pk}/", follow=True).text
    assert list(Flag.objects.values_list("kind", "reporter")) == [("abusive", diner.pk)]


@pytest.mark.parametrize(("at", "status"), [("-1", 400), ("x", 400), ("9" * 30, 404)])
def test_a_wrong_offset_is_refused(client, review, at, status):
    assert client.post(f"/flag/{review.pk}/?at={at}").status_code == status
