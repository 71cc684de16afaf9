"""How often one visitor may do a thing. Pages and the API share these counts; the rates are in the settings."""

from collections.abc import Callable
from functools import wraps
from math import ceil
from typing import Any, cast

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from rest_framework.throttling import UserRateThrottle

View = Callable[..., HttpResponseBase]


class SignIn(UserRateThrottle):
    scope = "sign-in"


class SignUp(UserRateThrottle):
    scope = "sign-up"


class Reviewing(UserRateThrottle):
    scope = "review"


class Flagging(UserRateThrottle):
    scope = "flag"


class Trying(UserRateThrottle):
    scope = "try"


def throttled(kind: type[UserRateThrottle]) -> Callable[[View], View]:
    """Limit a page's POSTs, by account or else by address."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            throttle = kind()
            if request.method != "POST" or throttle.allow_request(cast(Any, request), cast(Any, None)):
                return view(request, **arguments)
            seconds = ceil(throttle.wait() or 1)
            response = render(request, "429.html", {"minutes": ceil(seconds / 60)}, status=429)
            response["Retry-After"] = seconds
            return response

        return limited

    return decorate
