"""With EATERY_PRIVATE set, nothing is served to someone who has not signed in, or sent a token."""

import re
from collections.abc import Callable
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.cache import patch_cache_control
from rest_framework.exceptions import AuthenticationFailed, Throttled

from ratings.api.authentication import DigestedToken

# By path and not by view, so that a stranger cannot even learn which pages exist.
OPEN = ("/healthz", "/account/sign-in/", "/account/forgotten/", "/admin/login/")
# Links whose token is itself the way in: the first admin's, a new person's, a reset and an invitation.
BY_TOKEN = re.compile(r"/(admin/first|admin/join|account/reset|annotate/join)/[^/]+/")
SIGN_UP = "/account/sign-up/"
API = "/api/"
NEEDS_TOKEN = "This site is private. Send a valid token, as “Authorization: Token …”."

Respond = Callable[[HttpRequest], HttpResponseBase]


def private_site(respond: Respond) -> Respond:
    def guard(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info
        if not settings.PRIVATE or path in OPEN or BY_TOKEN.match(path):
            return respond(request)
        if path == SIGN_UP:
            raise PermissionDenied("This site is private. Ask one of its admins for an account.")
        # The API's answers link to photos, so a token opens those too.
        try:
            known = request.user.is_authenticated or (path.startswith((API, settings.MEDIA_URL)) and has_token(request))
        except Throttled as error:
            return refusal(str(error.detail), 429, {"Retry-After": str(cast(Any, error).wait)})
        if known:
            response = respond(request)
            patch_cache_control(response, private=True)
            return response
        if path.startswith(API):
            return refusal(NEEDS_TOKEN, 401, {"WWW-Authenticate": "Token"})
        return redirect_to_login(request.get_full_path())

    return guard


def refusal(detail: str, status: int, headers: dict[str, str]) -> JsonResponse:
    return JsonResponse({"detail": detail, "problems": {}}, status=status, headers=headers)


def has_token(request: HttpRequest) -> bool:
    try:
        return DigestedToken().authenticate(cast(Any, request)) is not None
    except AuthenticationFailed:
        return False
