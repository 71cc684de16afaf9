"""Every URL of the site, and a visit to one that leaves the database as it was."""

import re
from functools import cache

from django.core.cache import cache as uncounted_calls
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

PARAMETER = re.compile(r"<(\w+)>")


@cache
def routes():
    """Such as "dishes/<pk>/"."""

    def below(patterns, prefix):
        for pattern in patterns:
            route = prefix + re.sub(r"\(\?P(<\w+>).*?\)|(?<=<)\w+:|^\^|\$$", r"\1", str(pattern.pattern))
            yield from below(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]

    return list(dict.fromkeys(below(get_resolver().url_patterns, "")))


def filled(route, values):
    return "/" + PARAMETER.sub(lambda found: str(values[found[1]]), route)


class Visitor:
    def __init__(self, user=None, token=None, **options):
        self.client = Client(headers={"Authorization": f"Token {token}"} if token else {}, **options)
        if user:
            self.client.force_login(user)
        self.cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}

    def visit(self, method, address, body="", content_type="application/x-www-form-urlencoded", **options):
        uncounted_calls.clear()
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies)
        with transaction.atomic():
            response = self.client.generic(method, address, body, content_type, **options)
            response.body = response.getvalue()
            transaction.set_rollback(True)
        return response
