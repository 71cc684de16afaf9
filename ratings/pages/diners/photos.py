from django.http import FileResponse, Http404, HttpRequest
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ratings.models import Photo


@require_safe
@cache_control(private=True, max_age=86_400)
def photo(request: HttpRequest, name: str) -> FileResponse:
    """Served by way of the database, so that a hidden review's photos are hidden too."""
    found = Photo.objects.filter(image=name).exclude(review__hidden=True).first()
    if not found or not found.image.storage.exists(name):
        raise Http404("There is no such photo.")
    return FileResponse(found.image.open(), content_type="image/jpeg")
