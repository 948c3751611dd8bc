from typing import Any

from drf_spectacular.openapi import AutoSchema

from tables.api.serializers import REFUSALS


class SchemaWithRefusals(AutoSchema):
    """Any route can refuse, if only for want of a token."""

    def get_response_serializers(self) -> Any:
        return {200: super().get_response_serializers(), **REFUSALS}
