"""Every refusal has one form: a `detail` for people, and `problems` by parameter or field."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core import exceptions as django
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from ratings.pages.parameters import WrongParameters


def refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    """None for a fault of our own, which Django then logs."""
    error = translated(error)
    if (response := exception_handler(error, context)) is None:
        return None
    if isinstance(error, ValidationError):
        problems = dict(flattened(error.detail))
        detail = " ".join(f"{name}: {messages[0]}" for name, messages in list(problems.items())[:3])
        response.data = {"detail": detail, "problems": problems}
    else:
        response.data = {"detail": response.data["detail"], "problems": {}}
    return response


def translated(error: Exception) -> Exception:
    """Django would answer these with a page."""
    match error:
        case WrongParameters():
            return ValidationError(error.problems)
        case django.RequestDataTooBig():
            return ParseError(f"The body is larger than {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes.")
        case django.TooManyFieldsSent() | django.TooManyFilesSent():
            return ParseError("The request has too many parameters, fields or files.")
    return error


def flattened(detail: Any, path: tuple[object, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    """A nested field is named by its path: "menu.3.price"."""
    if isinstance(detail, list) and all(isinstance(message, str) for message in detail):
        yield ".".join(map(str, path)), detail
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        if inner:
            yield from flattened(inner, path if key == "non_field_errors" else (*path, key))
