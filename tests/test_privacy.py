import pytest
from django.core.files.base import ContentFile

from ratings.admin.joining import first_admin_path
from ratings.models import Photo, User
from tests import known_readings as known

PAGES = ["/", "/restaurants/lido/", "/restaurants/nowhere/", "/suggest/?q=li", "/try/", "/annotate/join/", "/admin/"]
API = ["/api/v1/restaurants/lido/", "/api/v1/schema/", "/api/v1/docs/"]


@pytest.fixture
def photo(db, settings):
    settings.PRIVATE = True
    return Photo.objects.create(restaurant=known.restaurant("Lido"), image=ContentFile(b"jpeg", name="a.jpg")).image.url


def test_a_stranger_gets_nothing_but_the_way_in(client, photo):
    for address in [*PAGES, photo]:
        assert client.get(address).url.startswith("/account/sign-in/?next="), address
    for address in API:
        assert client.get(address).status_code == 401
    for address in ("/healthz", "/account/sign-in/", "/admin/login/", first_admin_path()):
        assert client.get(address).status_code == 200
    assert "sign-up" not in client.get("/account/sign-in/").text
    chosen = {"username": "ann", "password1": "a long way home", "password2": "a long way home"}
    assert (client.post("/account/sign-up/", chosen).status_code, User.objects.count()) == (403, 0)


def test_a_token_opens_the_api_and_its_photos_and_a_session_everything(client, photo):
    ann = User.objects.create(username="ann")
    token = {"Authorization": f"Token {ann.replace_token()}"}
    assert [client.get(address, headers=token).status_code for address in (API[0], photo, "/")] == [200, 200, 302]
    assert client.get(API[0], headers={"Authorization": "Token wrong"}).status_code == 401
    client.force_login(ann)
    assert "private" in client.get("/restaurants/lido/").headers["Cache-Control"]
    User.objects.update(is_active=False)
    assert client.get(API[0], headers=token).status_code == 401
