"""Only UTF-8 gets in.

Django decodes even the query string by whatever codec Content-Type names, before any middleware runs. Some codecs
(bz2) crash it, and some (utf-7) make text that no database can hold.
"""

import json
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.utils.http import parse_header_parameters

UTF_8 = ("utf-8", "utf8", "us-ascii")
# Such a parameter (RFC 2231) names a codec of its own, and no browser or client sends one in these headers.
STARRED = re.compile(r";\s*\w+\*")
REFUSAL = json.dumps({"detail": "Send UTF-8, and name no other charset in Content-Type or Accept.", "problems": {}})


def utf_8_only(site: WSGIApplication) -> WSGIApplication:
    def checked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_readable(environ.get("CONTENT_TYPE", ""), environ.get("HTTP_ACCEPT", "")):
            return site(environ, start_response)
        start_response("400 Bad Request", [("Content-Type", "application/json"), ("Content-Length", str(len(REFUSAL)))])
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [REFUSAL.encode()]

    return checked


def is_readable(content_type: str, accept: str) -> bool:
    if STARRED.search(content_type) or STARRED.search(accept):
        return False
    return parse_header_parameters(content_type)[1].get("charset", "utf-8").lower() in UTF_8
