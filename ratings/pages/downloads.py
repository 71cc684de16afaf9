"""Answers that a browser saves as a file."""

from collections.abc import Callable
from typing import IO, cast

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def csv_download(name: str, write: Callable[[IO[str]], None]) -> HttpResponse:
    # Excel takes a file for UTF-8 only by this mark.
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{name}.csv"))
    write(cast(IO[str], response))
    return response
