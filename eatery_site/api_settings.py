"""The API's settings. Its rates of requests are with the site's others, in settings.py."""

from typing import Any

API: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["ratings.api.authentication.DigestedToken"],
    "DEFAULT_PARSER_CLASSES": ["ratings.api.parsers.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "ratings.api.schema.EndpointSchema",
    "DEFAULT_THROTTLE_CLASSES": ["ratings.pages.throttles.Calling", "ratings.pages.throttles.CallingWithToken"],
    "EXCEPTION_HANDLER": "ratings.api.errors.refusal",
    # An error may quote what was sent, and half a surrogate pair can only be written as an escape.
    "UNICODE_JSON": False,
}

SCHEMA: dict[str, Any] = {
    "TITLE": "Eatery API",
    "VERSION": "1",
    "DESCRIPTION": (
        "What each restaurant is good at and what to order, with the sentences behind every number. "
        "Reading needs no token. Offsets count Unicode code points."
    ),
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # Choices stay in place. The usual hook names them after their fields, and several are called "kind".
    "POSTPROCESSING_HOOKS": [],
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "PATH_CONVERTER_OVERRIDES": {"uslug": str},
    "SWAGGER_UI_DIST": "SIDECAR",
    # A deep link sits inside a button, where screen readers cannot reach it.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False, "defaultModelsExpandDepth": -1, "validatorUrl": None},
}
