"""Every URL, as each role."""

import pytest
from django.urls import resolve

from tests.whole_site.rules import ROLES, RULES, allowed
from tests.whole_site.walk import Visitor, routes

SIGN_IN_PAGES = ("/account/sign-in/?next=", "/admin/login/?next=")
# A private site asks only whether there is a session or a token, before the same views decide as ever.
KINDS_OF_VISITOR = {"anonymous", "token", "diner"}


def test_every_url_has_a_rule_and_every_rule_a_url():
    assert set(routes()) == set(RULES), "say in tests/whole_site/rules.py who may open it"


def methods_of(address):
    view = getattr(resolve(address.partition("?")[0]).func, "cls", None)
    return ["GET", "POST", *(method for method in ("PUT", "PATCH", "DELETE") if hasattr(view, method.lower()))]


def got_in(response):
    """None where the URL does not take the method. What is someone else's is not found."""
    if response.status_code == 405:
        return None
    assert response.status_code in (200, 201, 204, 302, 400, 401, 403, 404, 415)
    return response.status_code not in (401, 403, 404) and not response.get("Location", "").startswith(SIGN_IN_PAGES)


@pytest.mark.django_db
@pytest.mark.parametrize(("private", "roles"), [(False, ROLES), (True, KINDS_OF_VISITOR)], ids=["public", "private"])
def test_each_role_gets_in_where_the_rules_say_and_nowhere_else(scene_on_one_database, settings, private, roles):
    scene, settings.PRIVATE = scene_on_one_database, private
    wrong = []
    for route in routes():
        address, reached = scene.address(route), set()
        for method in methods_of(address):
            for role in sorted(roles):
                response = scene.visitors[role].visit(method, address)
                if (outcome := got_in(response)) is not None and outcome != (role in allowed(method, route, private)):
                    wrong.append(f"{method} {route} as {role}: {response.status_code}")
                reached |= {role} if outcome else set()
                assert "default-src 'self'" in response["Content-Security-Policy"]
                assert "unsafe" not in response["Content-Security-Policy"]
        if (allowed("GET", route, private) & roles) - reached:
            wrong.append(f"{route} takes no method")
    assert not wrong, "\n".join(wrong)


@pytest.mark.django_db
def test_another_site_cannot_post_in_an_admins_name(scene_on_one_database):
    scene = scene_on_one_database
    victim = Visitor(scene.people["admin"], enforce_csrf_checks=True)
    pages = [route for route in routes() if not route.startswith("api/")]
    assert [route for route in pages if victim.visit("POST", scene.address(route)).status_code != 403] == []
