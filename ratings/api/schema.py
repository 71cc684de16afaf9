"""The OpenAPI schema, made from each endpoint's form and serializers."""

from inspect import getdoc
from typing import Any

from django import forms
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from ratings.api.authentication import DigestedToken
from ratings.api.endpoint import Endpoint
from ratings.api.serializers.common import PageSerializer, RefusalSerializer
from ratings.models.occasions import HEAVIEST
from ratings.search.parameters import SearchForm
from ratings.search.query import NEAREST, WEIGHT_PREFIX

REFUSALS = {
    400: "A parameter or the body is wrong.",
    401: "The token is wrong, or one is needed.",
    404: "There is no such thing, or no such page of the list.",
    429: "Too many requests. Retry-After gives the seconds to wait.",
}
# Names, types and limits come from the forms. Their help texts are for diners, so the meanings are given here.
MEANINGS = {
    "aspect": "An aspect's slug.",
    "at": "The diner's position, as latitude,longitude.",
    "care": "An aspect to give a middling weight.",
    "category": "A category's slug.",
    "city": "A city's slug.",
    "cuisine": "A cuisine's slug.",
    "dish": "A dish's id. In a search, a category's slug or words of a dish's name.",
    "end": "The last day to count.",
    "measure": "What is summed. Follow a row's `behind` link rather than composing this.",
    "name": "Words of the name.",
    "need": "An aspect that the place must be good at.",
    "occasion": "An occasion's slug: a ready-made set of weights.",
    "only": "`any` keeps to mentions that name no one dish.",
    "price": "A price level.",
    "q": "Words to look for.",
    "r": "A restaurant's slug.",
    "sign": "Only praise, only complaints, or only what is neither.",
    "since": "By default, a year before the newest review.",
    "sort": f"The order. In a search, an aspect's slug or `{NEAREST}`.",
    "start": "The first day to count.",
    "unknown": "`show` also lists places that lack the data for a filter.",
    "where": "An address or postcode.",
    "within": "Kilometres from `at` or `where`.",
}
# The form makes these fields as it meets them, since admins can add aspects.
WEIGHTS = OpenApiParameter(
    "weights",
    {
        "type": "object",
        "additionalProperties": {"type": "integer", "minimum": 0, "maximum": HEAVIEST},
        "example": {},
    },
    style="form",
    explode=True,
    description=f"What matters to the diner, as a parameter for each aspect: `{WEIGHT_PREFIX}noise={HEAVIEST}`.",
)


def value_schema(field: forms.Field) -> dict[str, Any]:
    match field:
        case forms.IntegerField():
            kind = "number" if isinstance(field, forms.FloatField) else "integer"
            return {"type": kind, "minimum": field.min_value, "maximum": field.max_value, "default": field.initial}
        case forms.DateField():
            return {"type": "string", "format": "date"}
        case forms.CharField():
            return {"type": "string", "maxLength": field.max_length}
        case forms.ChoiceField() if not isinstance(field, forms.ModelChoiceField):
            values = [value for value, _ in field.choices if value != ""]  # type: ignore[misc,union-attr]
            return {"type": "integer" if isinstance(values[0], int) else "string", "enum": values}
    return {"type": "string"}


def parameter(name: str, field: forms.Field) -> OpenApiParameter:
    schema = {keyword: value for keyword, value in value_schema(field).items() if value is not None}
    if isinstance(field.widget, forms.MultipleHiddenInput | forms.SelectMultiple):
        schema = {"type": "array", "items": schema}
    return OpenApiParameter(name, schema, description=str(field.help_text) or MEANINGS.get(name, ""))


class EndpointSchema(AutoSchema):
    view: Endpoint  # type: ignore[override]

    def get_override_parameters(self) -> list[Any]:
        if self.method != "GET":
            return []
        weighs = self.view.asks is SearchForm and self.view.heeds is None
        return [*(parameter(*named) for named in self.view.query_fields().items()), *([WEIGHTS] if weighs else [])]

    def get_auth(self) -> list[Any]:
        """Swagger UI would draw a padlock where a token is only optional."""
        ways = super().get_auth()
        return [] if {} in ways else ways

    def get_request_serializer(self) -> Any:
        return self.view.takes

    def get_response_serializers(self) -> Any:
        successes = self.view.statuses.get(self.method, (200,))
        answers = {status: None if status == 204 else self.view.answers for status in successes}
        return answers | {status: OpenApiResponse(RefusalSerializer, why) for status, why in REFUSALS.items()}

    def get_operation_id(self) -> str:
        verb = "list" if self.method == "GET" and issubclass(self.view.answers, PageSerializer) else self.method.lower()
        return verb + type(self.view).__name__.removesuffix("View")

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2].replace("_", " ").capitalize()]

    def get_summary(self) -> str:
        return self.paragraphs()[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return "\n\n".join(self.paragraphs()[1:])

    def paragraphs(self) -> list[str]:
        handler = getattr(self.view, self.method.lower())
        return (getdoc(handler) or getdoc(self.view) or "").split("\n\n")


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = DigestedToken
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, Any]:
        description = "`Token`, a space, and the token from your account page. Reading needs none."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": description}
