from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from ratings.sources.limits import NESTING

TOO_DEEP = f"The JSON is nested more than {NESTING} deep."


class ShallowJSONParser(JSONParser):
    """Refuses nesting that would overflow the stack, whether here or in whatever looks at the value next."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            body = super().parse(stream, media_type, parser_context)
        except RecursionError as error:
            raise ParseError(TOO_DEEP) from error
        if not isinstance(body, dict):
            raise ParseError("The body must be a JSON object.")
        level: list[Any] = [body]
        for _ in range(NESTING):
            containers = (value.values() if isinstance(value, dict) else value for value in level)
            level = [inner for values in containers for inner in values if isinstance(inner, dict | list)]
        if level:
            raise ParseError(TOO_DEEP)
        return body
