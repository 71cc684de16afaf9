"""What all endpoints share: reading the query string and the body, paging, and answering."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet
from rest_framework.permissions import AllowAny
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.throttling import BaseThrottle
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from ratings.api.serializers.common import PageSerializer
from ratings.pages.parameters import Paged, page_of, parsed

PAGE_SIZE = 20
LARGEST_PAGE = 50


class PageForm(Paged):
    page_size = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_PAGE, initial=PAGE_SIZE)

    def clean_page_size(self) -> int:
        return self.cleaned_data["page_size"] or PAGE_SIZE


# The schema is made from the attributes below, which the views also run on, so the two cannot drift apart.
class Endpoint(APIView):
    asks: ClassVar[type[forms.Form]] = forms.Form
    # Where the page's form has fields that mean nothing here, those that do.
    heeds: ClassVar[Collection[str] | None] = None
    takes: ClassVar[type[Serializer[Any]]]
    answers: ClassVar[type[Serializer[Any]]]
    # By method, where success is not 200.
    statuses: ClassVar[dict[str, tuple[int, ...]]] = {}
    # The counts that PUT and POST share with the page that does the same.
    limited_by: ClassVar[Sequence[type[BaseThrottle]]] = ()
    permission_classes: Sequence[Any] = [AllowAny]

    @classmethod
    def query_fields(cls) -> dict[str, forms.Field]:
        own = {
            name: field
            for name, field in cls.asks.base_fields.items()
            if name not in Paged.base_fields and (cls.heeds is None or name in cls.heeds)
        }
        return own | (PageForm.base_fields if issubclass(cls.answers, PageSerializer) else {})

    def get_throttles(self) -> list[BaseThrottle]:
        shared = self.limited_by if self.request.method in ("POST", "PUT") else ()
        return [*super().get_throttles(), *(kind() for kind in shared)]

    def asked(self, **options: Any) -> dict[str, Any]:
        return parsed(self.asks, self.request, **options)

    def given(self) -> dict[str, Any]:
        body = self.takes(data=self.request.data)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def answer(self, found: Any, status: int = 200) -> Response:
        return Response(self.answers(found, context={"request": self.request}).data, status)

    def answer_page(
        self, items: "Sequence[Any] | QuerySet[Any, Any]", load: Callable[[Any], Any] = list, **about: Any
    ) -> Response:
        """`load` turns the page's slice of the items, still lazy if they are a QuerySet, into the results."""
        paging = parsed(PageForm, self.request)
        page = page_of(items, paging["page"], paging["page_size"])
        here = self.request.build_absolute_uri()
        listing = {
            "count": page.paginator.count,
            "next": replace_query_param(here, "page", page.number + 1) if page.has_next() else None,
            "previous": replace_query_param(here, "page", page.number - 1) if page.has_previous() else None,
            "results": load(page.object_list),
        }
        return self.answer(listing | about)
