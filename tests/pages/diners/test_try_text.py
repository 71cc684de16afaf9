import pytest

from ratings.models import Review

pytestmark = pytest.mark.django_db


def test_a_text_is_read_shown_as_text_and_not_kept(client):
    page = client.post("/try/", {"text": "The pizza was tiny. <img src=x>"}).text
    assert "<b>Portions</b>" in page
    assert "<img src=x>" not in page
    assert not Review.objects.exists()


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("La comida estaba fría y nadie vino a la mesa en toda la noche.", "We only read English"),
        ("word " * 3000, "at most 10000 characters"),
        ("a\0b", "Null characters"),
    ],
)
def test_a_text_that_is_not_read_gets_the_reason(client, text, answer):
    assert answer in client.post("/try/", {"text": text}).text
