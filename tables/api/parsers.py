"""How every route reads a body."""

from collections.abc import Mapping
from typing import IO, Any

from rest_framework.parsers import BaseParser

from engine import fields


class ObjectParser(BaseParser):
    """A JSON object, of bounded size and depth."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        assert parser_context
        body = parser_context["request"]._request.body  # unlike the stream, this enforces the limit on size
        return fields.mapping(fields.parse_json(body), "The body")
