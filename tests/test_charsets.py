import pytest
from werkzeug.test import Client

from eatery_site.wsgi import application


def send(path, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Client(application).get(f"{path}?name=%2B2AA-", headers=headers)


@pytest.mark.parametrize("path", ["/api/v1/", "/method/"])
@pytest.mark.parametrize(
    "headers",
    [
        {"content_type": "text/plain; charset=bz2"},
        {"content_type": 'text/plain; CHARSET="utf-7"'},
        {"content_type": "text/plain; charset=latin-1"},
        {"content_type": "text/plain; a*=nonsense''b"},
        {"content_type": "text/plain; a*; a*0=b"},
        {"accept": "application/json; a*=nonsense''b"},
    ],
    ids=str,
)
def test_any_other_charset_is_refused(path, headers):
    response = send(path, **headers)
    assert (response.status_code, "UTF-8" in response.json["detail"]) == (400, True)


def test_what_browsers_and_clients_send_gets_in(transactional_db):
    for content_type in ("", "text/plain;", "application/json; charset=UTF-8"):
        assert send("/api/v1/", content_type=content_type, accept="text/html;q=0.9, */*; q=.2").status_code == 200
