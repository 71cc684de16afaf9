"""The API's own description: its front door, the schema, and the browsable docs."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import (
    OpenApiJsonRenderer,
    OpenApiJsonRenderer2,
    OpenApiYamlRenderer,
    OpenApiYamlRenderer2,
)
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.endpoint import Endpoint

STARTING_POINTS = (
    *("docs", "schema", "restaurants", "dishes", "categories", "cities", "cuisines"),
    *("aspects", "occasions", "compare", "trends", "analyze"),
)


class IndexView(Endpoint):
    """Where to start."""

    schema = None

    def get(self, request: Request) -> Response:
        return Response({name: request.build_absolute_uri(reverse(f"api-{name}")) for name in STARTING_POINTS})


class NowhereView(Endpoint):
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        raise NotFound(f"There is no such endpoint. They are listed at {reverse('api-docs')}")


@cache
def rendered_schema(renderer: Any) -> bytes:
    """By a class of renderer. It depends on the code alone, and takes far longer to make than any answer."""
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return bytes(renderer().render(schema, renderer_context={}))


class SchemaView(Endpoint):
    """The OpenAPI schema, as JSON or YAML."""

    schema = None
    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer, OpenApiYamlRenderer2]

    def get(self, request: Request) -> HttpResponse:
        renderer: Any = request.accepted_renderer
        return HttpResponse(rendered_schema(renderer.__class__), content_type=renderer.media_type)


class DocsView(SpectacularSwaggerSplitView):
    url_name = "api-schema"
    template_name = "api/docs.html"
    # Its refusals would be drawn as pages, which have no template; it does no more work than a static file.
    authentication_classes = ()
    throttle_classes = ()
