"""How often one visitor may do a thing. Pages and the API share these counts; the rates are in the settings."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from ipaddress import ip_network
from math import ceil
from time import time
from typing import Any
from unicodedata import normalize

from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from rest_framework.throttling import SimpleRateThrottle

from ratings.models import Allowance

View = Callable[..., HttpResponseBase]


class Limit(SimpleRateThrottle):
    """Counts by account, or else by address, in the database."""

    num_requests: int
    duration: int
    seconds_left = 0.0

    def visitor(self, request: HttpRequest) -> str:
        return f"account {request.user.pk}" if request.user.is_authenticated else address_of(request)

    def cost(self, request: HttpRequest) -> int:
        return 1

    def allow_request(self, request: HttpRequest, view: object = None) -> bool:
        cost = self.cost(request)
        return not cost or self.spend(self.visitor(request), cost)

    def spend(self, visitor: str, amount: int) -> bool:
        # Hashed, so that the table holds no address or name.
        key = salted_hmac(f"limit {self.scope}", visitor, algorithm="sha256").hexdigest()
        left = Allowance.objects.spend(key, amount, self.num_requests, timedelta(seconds=self.duration))
        self.seconds_left = left.total_seconds() if left else 0
        return left is None

    def wait(self) -> float:
        return self.seconds_left


def address_of(request: HttpRequest) -> str:
    """One IPv6 household has a whole /64 to send from."""
    address: str = request.META.get("REMOTE_ADDR", "")
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def typed(request: HttpRequest, field: str) -> str:
    """The same for every spelling that could reach one account."""
    return normalize("NFKC", request.POST.get(field, "").strip()[:300]).upper().casefold()


class ByAddress(Limit):
    """For what a new account would otherwise buy more of."""

    def visitor(self, request: HttpRequest) -> str:
        return address_of(request)


class SignIn(ByAddress):
    scope = "sign-in"


class SignInAsOneFromOne(Limit):
    """Lower than the next, so that one address cannot lock a person out."""

    scope = "sign-in as one, from one address"

    def visitor(self, request: HttpRequest) -> str:
        return f"{address_of(request)} {typed(request, 'username')}"


class SignInAsOne(Limit):
    scope = "sign-in as one"

    def visitor(self, request: HttpRequest) -> str:
        return typed(request, "username")


SIGNING_IN = (SignIn, SignInAsOneFromOne, SignInAsOne)


class GivingPassword(Limit):
    scope = "password"


class WrongToken(ByAddress):
    scope = "wrong token"


class SignUp(ByAddress):
    scope = "sign-up"


class Mailing(ByAddress):
    scope = "mail"

    def cost(self, request: HttpRequest) -> int:
        return 1 if typed(request, "email") else 0


class MailingOne(Mailing):
    """It counts whether or not an account has the email address, so a refusal gives nothing away."""

    scope = "mail to one"

    def visitor(self, request: HttpRequest) -> str:
        return typed(request, "email")


MAILING = (Mailing, MailingOne)


class Reviewing(Limit):
    scope = "review"


class AddingPhotos(Limit):
    scope = "photo"

    def cost(self, request: HttpRequest) -> int:
        return len(request.FILES)


class Uploading(Limit):
    scope = "upload"

    def cost(self, request: HttpRequest) -> int:
        return 1 if request.FILES else 0


class Flagging(Limit):
    scope = "flag"


class Trying(Limit):
    scope = "try"


class Calling(Limit):
    """Any call of the API. A write for each would cost more than the answer, so a process reports them in lots."""

    scope = "call"
    LOTS = 25

    def cost(self, request: HttpRequest) -> int:
        return 0 if request.user.is_authenticated else 1

    def spend(self, visitor: str, amount: int) -> bool:
        counted, refused = (f"{self.scope} {visitor} {what}".replace(" ", "_") for what in ("counted", "refused"))
        self.seconds_left = cache.get(refused, 0) - time()
        if self.seconds_left > 0:
            return False
        cache.add(counted, 0, self.duration)
        try:
            calls = cache.incr(counted, amount)
        except ValueError:  # The count lapsed between those two lines.
            return True
        lot = max(1, self.num_requests // self.LOTS)
        if calls % lot or super().spend(visitor, lot):
            return True
        cache.set(refused, time() + self.seconds_left, self.seconds_left)
        return False


class CallingWithToken(Calling):
    scope = "call with a token"

    def cost(self, request: HttpRequest) -> int:
        return 1 if request.user.is_authenticated else 0


def throttled(*kinds: type[Limit]) -> Callable[[View], View]:
    """Limit a page's POSTs. One that a limit refuses does not count against those after it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            # Django's form views take a PUT for a POST.
            for limit in (kind() for kind in kinds if request.method in ("POST", "PUT")):
                if not limit.allow_request(request):
                    seconds = ceil(limit.wait())
                    response = render(request, "429.html", {"minutes": ceil(seconds / 60)}, status=429)
                    response["Retry-After"] = seconds
                    return response
            return view(request, **arguments)

        return limited

    return decorate
