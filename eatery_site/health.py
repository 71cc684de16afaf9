from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from ratings.models import Aspect


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """The site can serve whenever the database answers. Redis and the workers only affect how soon reviews are read."""
    try:
        Aspect.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
