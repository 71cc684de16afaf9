"""No value of any parameter, of the path, the query or a form, is a server error or comes back as markup."""

import re
from urllib.parse import quote, urlencode, urljoin

import pytest
from django.db import connection
from django.http import QueryDict

from tests.whole_site.documents import Document
from tests.whole_site.scene import marked
from tests.whole_site.walk import PARAMETER, routes

NUL, HALF_A_PAIR_AND_MARKUP = b"\0", b"\xed\xa0\x80" + marked("parameter").encode()
# More than a 64-bit column holds, and more digits than Python turns into a number.
HUGE, ENDLESS = b"9" * 30, b"9" * 5000
NONSENSE = [NUL, HALF_A_PAIR_AND_MARKUP, HUGE, ENDLESS]
# There are hundreds of fields. Only PostgreSQL minds NUL, and the text is decoded before any database sees it.
IN_A_FIELD = [HUGE, NUL if connection.vendor == "postgresql" else HALF_A_PAIR_AND_MARKUP]


@pytest.fixture
def send(scene):
    faults = []

    def send(role, method, address, body=""):
        visitor = scene.visitors[role]
        visitor.client.raise_request_exception = False
        response = visitor.visit(method, address, body)
        echoed = b"x-parameter" in response.body and "html" in response["Content-Type"]
        if response.status_code >= 500 or (echoed and Document(response.body.decode()).loose()):
            faults.append(re.sub("9{31,}", "9…", f"{method} {address} {body}: {response.exc_info or 'markup'}")[-400:])
        return response

    yield send
    assert not faults, "\n".join(faults)


@pytest.fixture
def looked_up(monkeypatch):
    """The names that views have asked of a query string, so that a new parameter is tried without being listed."""
    names = set()

    def noting(look_up):
        return lambda given, name, *rest, **more: (names.add(name), look_up(given, name, *rest, **more))[1]

    for method in ("__getitem__", "getlist"):
        monkeypatch.setattr(QueryDict, method, noting(getattr(QueryDict, method)))
    return names


def test_in_any_path(scene, send):
    for route in routes():
        for role in scene.insiders(route)[:1] or ["admin"]:
            for name in PARAMETER.findall(route):
                for value in NONSENSE:
                    send(role, "GET", scene.address(route, **{name: quote(value, safe="")}))


def test_in_any_query_or_form(scene, send, looked_up):
    tried = set()
    # Schemathesis and tests/api do this for the API.
    for route in (route for route in routes() if not route.startswith("api/")):
        address = scene.address(route)
        for role in scene.insiders(route):
            looked_up.clear()
            page = send(role, "GET", address)
            for name in sorted(looked_up):
                tried.add(name)
                for value in IN_A_FIELD:
                    send(role, "GET", f"{address}{'&' if '?' in address else '?'}{name}={quote(value)}")
            for action, values in posts_of(page, address):
                for name in values:
                    if (
                        kind := (re.sub(r"\d+", "", action), values.get("do"), re.sub(r"[-.].*|\d", "", name))
                    ) in tried:
                        continue
                    tried.add(kind)
                    for value in IN_A_FIELD:
                        send(role, "POST", action, urlencode(values | {name: value}))
    assert {"q", "page", "city", "since", "at", "next", ("/try/", None, "text")} <= tried


def posts_of(page, address):
    forms = Document(page.body.decode()).forms if "html" in page["Content-Type"] else []
    for form in (form for form in forms if form.posts):
        for button in form.buttons:
            yield urljoin(address, form.action).partition("#")[0], form.values | button
