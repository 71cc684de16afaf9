import pytest

from ratings.models import User


def test_only_the_newest_token_of_an_active_account_works(api, api_as):
    old, new = api_as("ines"), api_as("ines")
    new.get("my-reviews/")
    old.get("my-reviews/", status=401)
    api.get("my-reviews/", status=401)
    User.objects.update(is_active=False)
    new.get("my-reviews/", status=401)


@pytest.mark.parametrize("header", ["Token", "Token ", "Token a b", "Token é", "Token \0", "Token {digest}"])
def test_nothing_else_is_a_token(client, db, header):
    User.objects.create(username="tokenless")
    (user := User.objects.create(username="ines")).replace_token()
    response = client.get("/api/v1/my-reviews/", headers={"Authorization": header.format(digest=user.token_digest)})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Token")


def test_a_session_is_no_way_in(api):
    api.client.force_login(User.objects.create(username="ines"))
    api.get("my-reviews/", status=401)
