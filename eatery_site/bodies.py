"""How large a request's body may be. Waitress takes in all of it before the site sees any, so Waitress must refuse."""

from copy import copy
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from ratings.models.uploads import LARGEST_UPLOAD
from ratings.pages.diners.forms import PHOTOS_AT_ONCE
from ratings.sources.limits import PHOTO_SIZE

# By the URL's name. deploy/nginx.conf lists the same addresses.
FILES = {"admin:imports": LARGEST_UPLOAD, "write-review": PHOTOS_AT_ONCE * PHOTO_SIZE, "api-own-photos": PHOTO_SIZE}
# A form wraps its files in a little more. And a body that is only just too large gets the site's own, kinder refusal.
MARGIN = 10**6


def largest_body(path: str) -> int:
    try:
        name = resolve(path).view_name
    except Resolver404:
        name = ""
    return FILES.get(name, settings.DATA_UPLOAD_MAX_MEMORY_SIZE) + MARGIN


class Parser(HTTPRequestParser):  # type: ignore[misc]
    """Waitress has one limit for all addresses, and checks it once the header is parsed and again as chunks arrive."""

    adj: Any

    def parse_header(self, header: bytes) -> None:
        super().parse_header(header)
        if self.body_rcv is None:
            return
        self.adj = copy(self.adj)
        self.adj.max_request_body_size = largest_body(self.path.encode("latin-1").decode(errors="replace"))
        if self.content_length >= self.adj.max_request_body_size:
            self.expect_continue = False  # or Waitress would ask for the body that it has just refused


class Channel(HTTPChannel):  # type: ignore[misc]
    parser_class = Parser
