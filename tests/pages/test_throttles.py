from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import F
from rest_framework.throttling import SimpleRateThrottle

from ratings.models import Allowance, User
from tests import known_readings as known

GUESS = {"username": "ines", "password": "guess"}
OWN = "/restaurants/lido/my-review/"


@pytest.fixture
def limit(db, monkeypatch):
    return lambda scope, rate: monkeypatch.setitem(SimpleRateThrottle.THROTTLE_RATES, scope, rate)


def statuses(client, *attempts, page="/account/sign-in/"):
    return [client.post(page, GUESS | {"username": name}, REMOTE_ADDR=at).status_code for name, at in attempts]


def test_both_sign_in_pages_share_ten_guesses_a_minute_which_then_renew(client, db):
    answers = [client.post(page, GUESS) for page in ["/account/sign-in/", "/admin/login/"] * 6]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429] * 2
    assert 0 < int(answers[-1]["Retry-After"]) <= 60
    assert (client.get("/account/sign-in/").status_code, client.put("/account/sign-in/").status_code) == (200, 429)
    Allowance.objects.update(renews=F("renews") - timedelta(minutes=1))
    assert client.post("/account/sign-in/", GUESS).status_code == 200


def test_many_addresses_share_a_limit_on_one_name_which_one_address_cannot_use_up(client, limit):
    limit("sign-in as one, from one address", "2/hour")
    limit("sign-in as one", "3/hour")
    assert statuses(client, *[("ines", "192.0.2.1")] * 4) == [200, 200, 429, 429]
    assert statuses(client, ("ines", "192.0.2.2"), (" ｉnes", "192.0.2.3"), ("rui", "192.0.2.3")) == [200, 429, 200]


def test_an_ipv6_household_is_one_visitor(client, limit):
    limit("sign-in", "1/minute")
    assert statuses(client, ("a", "2001:db8::1"), ("b", "2001:db8::2"), ("c", "2001:db8:0:1::1")) == [200, 429, 200]


def test_a_new_account_buys_no_more_sign_ups(client, limit):
    limit("sign-up", "2/hour")
    password = {"password1": "a long password", "password2": "a long password"}
    answers = [client.post("/account/sign-up/", password | {"username": name}).status_code for name in "abc"]
    assert (answers, User.objects.count()) == ([302, 302, 429], 2)


@pytest.mark.parametrize(
    ("scope", "paths"),
    [
        ("password", ["/account/password/", "/account/delete/", "/account/email/"]),
        ("sign-up", ["/account/sign-up/", "/annotate/join/", "/annotate/join/abc/"]),
        ("mail", ["/account/forgotten/", "/account/email/", "/account/sign-up/"]),
        ("mail to one", ["/account/forgotten/", "/account/email/", "/account/sign-up/"]),
        ("review", [f"{OWN}write/", f"/api/v1{OWN}photos/"]),
        ("photo", [f"{OWN}write/", f"/api/v1{OWN}photos/"]),
        ("flag", ["/flag/0/", "/api/v1/reviews/0/flags/"]),
        ("try", ["/try/", "/api/v1/analyze/"]),
        ("upload", ["/admin/imports/", "/admin/taxonomy/import/"]),
    ],
)
def test_every_way_of_doing_a_thing_draws_on_one_count(client, limit, scope, paths):
    known.restaurant("Lido")
    client.force_login(user := User.objects.create_superuser("ines"))
    token = {"Authorization": f"Token {user.replace_token()}"}
    limit(scope, f"{len(paths)}/hour")

    def refused(path):
        given = {"email": "ines@example.org", "photo0": SimpleUploadedFile("a.jpg", b"x")}
        return client.post(path, given, headers=token).status_code == 429

    assert [refused(path) for path in paths * 2] == [False] * len(paths) + [True] * len(paths)


@pytest.mark.parametrize("private", [False, True])
def test_wrong_tokens_are_cut_short_and_right_ones_still_work(client, limit, settings, private):
    settings.PRIVATE = private
    limit("wrong token", "2/minute")
    tokens = ["a", "b", "c", User.objects.create(username="ines").replace_token()]
    answers = [client.get("/api/v1/", headers={"Authorization": f"Token {token}"}) for token in tokens]
    assert [answer.status_code for answer in answers] == [401, 401, 429, 200]
    assert 0 < int(answers[2]["Retry-After"]) <= 60


def test_calls_reach_the_database_in_lots_and_so_outlive_a_process(client, limit):
    limit("call", "100/hour")
    served = 0
    for _ in range(3):
        cache.clear()
        served += sum(client.get("/api/v1/").status_code == 200 for _ in range(40))
    # Three calls are served before the lot of four that they belong to is refused.
    assert (served, Allowance.objects.get().used) == (103, 100)


def test_lapsed_counts_are_cleared_away_and_none_names_its_visitor(client, db):
    client.post("/try/", REMOTE_ADDR="192.0.2.1")
    Allowance.objects.update(renews=F("renews") - timedelta(minutes=1))
    client.post("/try/", REMOTE_ADDR="192.0.2.2")
    assert "192.0.2" not in Allowance.objects.get().key


def test_requests_at_the_same_moment_get_no_more_than_the_limit(transactional_db):
    def granted(_):
        try:
            return sum(Allowance.objects.spend("key", 1, 25, timedelta(hours=1)) is None for _ in range(10))
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(granted, range(6))) == 25
