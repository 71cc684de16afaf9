import socket
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client

from ratings.models import User
from ratings.pages.diners.recovery import ResetTokens, reset_tokens
from tests.servers import until

OLD, NEW = "a long password", {"new_password1": "a long way home", "new_password2": "a long way home"}
FORGOTTEN = "/account/forgotten/"


@pytest.fixture
def ines(db):
    return User.objects.create_user("ines", "ines@example.org", OLD)


def path_in(message):
    [link] = message.links
    return urlsplit(link).path


@pytest.mark.parametrize("private", [False, True])
def test_a_link_changes_the_password_once_and_ends_other_sessions_and_the_token(
    client, ines, mailbox, settings, private
):
    settings.PRIVATE = private
    token = {"Authorization": f"Token {ines.replace_token()}"}
    (thief := Client()).force_login(ines)
    client.post(FORGOTTEN, {"email": "INES@example.org"}, headers={"Host": "localhost:666"})
    message = mailbox.next()
    assert message.recipients == ["ines@example.org"]
    assert message.links[0].startswith("https://eat.example.org/account/reset/")
    assert client.post(client.get(path_in(message)).url, NEW).url == "/account/"
    assert User.objects.get().check_password(NEW["new_password1"])
    assert [visitor.get("/account/").status_code for visitor in (client, thief)] == [200, 302]
    assert thief.get("/api/v1/my-reviews/", headers=token).status_code == 401
    assert "no longer works" in Client().get(path_in(message), follow=True).text


def test_the_answer_is_the_same_for_anyone_and_only_an_active_account_gets_mail(ines, mailbox):
    User.objects.create_user("barred", "barred@example.org", OLD, is_active=False)
    answers = set()
    for name in ("nobody", "barred", "ines"):
        answer = Client().post(FORGOTTEN, {"email": f"{name}@example.org"})
        answers.add((answer.status_code, answer.url, str(*answer.wsgi_request._messages)))
    assert len(answers) == 1
    assert (mailbox.next().recipients, mailbox.received.empty()) == (["ines@example.org"], True)


def test_accounts_that_share_an_address_share_one_mail(client, ines, mailbox):
    User.objects.create_user("ines-at-work", ines.email, OLD)
    client.post(FORGOTTEN, {"email": ines.email})
    assert len(set(mailbox.next().links)) == 2


def test_a_mail_server_that_says_nothing_holds_up_no_request_and_is_logged(client, ines, mailbox, settings, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT = silent.getsockname()[1]
        assert client.post(FORGOTTEN, {"email": ines.email}).status_code == 302
        waiting, _ = silent.accept()
        assert "EATERY_MAIL" not in caplog.text
        waiting.close()
        until(lambda: "Check EATERY_MAIL" in caplog.text)


def test_a_link_lasts_an_hour(ines):
    def made(minutes_ago):
        earlier = ResetTokens()
        earlier._now = lambda: datetime.now() - timedelta(minutes=minutes_ago)  # noqa: DTZ005
        return earlier.make_token(ines)

    assert [reset_tokens.check_token(ines, made(minutes)) for minutes in (59, 61)] == [True, False]


def test_an_address_counts_only_once_its_own_account_confirms_it(client, ines, mailbox):
    client.post("/account/sign-up/", {"username": "rui", "password1": OLD, "password2": OLD, "email": "r@example.org"})
    link = path_in(mailbox.next())
    (stranger := Client()).force_login(ines)
    assert (stranger.post(link).status_code, client.get(link).status_code) == (403, 200)
    assert not User.objects.filter(email="r@example.org").exists()
    assert [client.post(link).status_code for _ in range(2)] == [302, 403]
    assert User.objects.get(email="r@example.org").username == "rui"


def test_changing_or_removing_the_address_takes_the_password(client, ines, mailbox):
    client.force_login(ines)
    for address in ("", "new@example.org"):
        assert "not your password" in client.post("/account/email/", {"email": address, "password": "guess"}).text
    client.post("/account/email/", {"email": "new@example.org", "password": OLD})
    assert (mailbox.next().recipients, User.objects.get().email) == (["new@example.org"], "ines@example.org")
    client.post("/account/email/", {"email": "", "password": OLD})
    assert User.objects.get().email == ""


def test_a_site_without_mail_asks_for_no_address_and_says_whom_to_ask(client, ines):
    assert "email" not in client.get("/account/sign-up/").text
    assert "Ask one of its admins" in client.post(FORGOTTEN, {"email": ines.email}).text
