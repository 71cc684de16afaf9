"""With EATERY_PRIVATE set, nothing is served to someone who has not signed in, or sent a token."""

import re
from collections.abc import Callable
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.cache import patch_cache_control
from rest_framework.exceptions import AuthenticationFailed

from ratings.api.authentication import DigestedToken

# By path and not by view, so that a stranger cannot even learn which pages exist.
OPEN = ("/healthz", "/account/sign-in/", "/admin/login/")
# Links whose token is itself the way in: the first admin's, a new person's and an annotator's invitation.
BY_TOKEN = re.compile(r"/(admin/first|admin/join|annotate/join)/[^/]+/")
SIGN_UP = "/account/sign-up/"
API = "/api/"

Respond = Callable[[HttpRequest], HttpResponseBase]


def private_site(respond: Respond) -> Respond:
    def guard(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info
        if not settings.PRIVATE or path in OPEN or BY_TOKEN.match(path):
            return respond(request)
        if path == SIGN_UP:
            raise PermissionDenied("This site is private. Ask one of its admins for an account.")
        # The API's answers link to photos, so a token opens those too.
        if request.user.is_authenticated or (path.startswith((API, settings.MEDIA_URL)) and has_token(request)):
            response = respond(request)
            patch_cache_control(response, private=True)
            return response
        if path.startswith(API):
            refusal = {
                "detail": "This site is private. Send a valid token, as “Authorization: Token …”.",
                "problems": {},
            }
            return JsonResponse(refusal, status=401, headers={"WWW-Authenticate": "Token"})
        return redirect_to_login(request.get_full_path())

    return guard


def has_token(request: HttpRequest) -> bool:
    try:
        return DigestedToken().authenticate(cast(Any, request)) is not None
    except AuthenticationFailed:
        return False
