import re

import pytest

from ratings.models import Review, User
from ratings.models.users import digest
from ratings.pipeline import diners, work

pytestmark = pytest.mark.django_db

NEW = {"username": "ines", "password1": "a long password", "password2": "a long password"}


@pytest.mark.parametrize(("asked", "reached"), [("/try/", "/try/"), ("https://example.com/", "/account/")])
def test_signing_up_signs_in_and_goes_on_within_the_site(client, asked, reached):
    assert client.post(f"/account/sign-up/?next={asked}", NEW).url == reached
    assert "ines" in client.get("/account/").text
    assert not User.objects.get().is_staff


def test_a_name_is_taken_in_any_letter_case(client, diner):
    assert "already exists" in client.post("/account/sign-up/", NEW | {"username": "INES"}).text


def test_a_token_is_shown_once_and_only_its_digest_is_kept(client, diner):
    token = re.search(r"Token ([-\w]+)", client.post("/account/token/").text)[1]
    assert User.objects.get().token_digest == digest(token) != token


def test_deleting_an_account_takes_its_password_and_its_votes(client, place, diner):
    diners.save_review(diner, place, "The staff were friendly.", None)
    work.finish()
    assert "not your password" in client.post("/account/delete/", {"password": "guess"}).text
    assert place.ratings.exists()
    client.post("/account/delete/", {"password": "a long password"})
    work.finish()
    assert (User.objects.count(), Review.objects.count(), place.ratings.count()) == (0, 0, 0)
