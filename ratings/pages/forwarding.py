"""The address of a restaurant, dish or category that was merged leads to the one that it became, in pages and API."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.encoding import escape_uri_path

from ratings.models import Forward

PART = re.compile(rf"(?<=/)({'|'.join(Forward.Kind.values)})/([-\w]+)(?=/)")

Respond = Callable[[HttpRequest], HttpResponseBase]


def forward_merged(respond: Respond) -> Respond:
    def forward(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        # Only a page that was not found costs a query, and only one of ours, since the path has resolved.
        if response.status_code != 404 or not request.resolver_match:
            return response
        path = PART.sub(successor, request.path, count=2)
        if path == request.path:
            return response
        query = f"?{request.GET.urlencode()}" if request.GET else ""
        # Not permanent, since dishes and categories can be parted again.
        return HttpResponseRedirect(escape_uri_path(path) + query, preserve_request=request.method != "GET")

    return forward


def successor(part: re.Match[str]) -> str:
    new = Forward.objects.filter(kind=part[1], old=part[2]).values_list("new", flat=True).first()
    return f"{part[1]}/{new}" if new else part[0]
