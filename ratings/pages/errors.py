from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ratings.pages.parameters import WrongParameters


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, WrongParameters):
        # The request itself may be unreadable (a wrong host, too many fields), so the page must not look at it.
        return render(None, "400.html", status=400)
    rest = request.GET.copy()
    for name in exception.problems:
        rest.pop(name, None)
    without = f"?{rest.urlencode()}" if len(rest) < len(request.GET) else "?"
    return render(request, "400.html", {"problems": exception.problems.items(), "without": without}, status=400)
