from collections.abc import Callable

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from ratings.models import Aspect

Respond = Callable[[HttpRequest], HttpResponse]


def probe_by_any_name(respond: Respond) -> Respond:
    """A load balancer asks each machine by its address, which is not one of the site's host names."""

    def renamed(request: HttpRequest) -> HttpResponse:
        if request.path_info == "/healthz":
            request.META["HTTP_HOST"] = "localhost"
        return respond(request)

    return renamed


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """The site can serve whenever the database answers. Redis and the workers only affect how soon reviews are read."""
    try:
        Aspect.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
