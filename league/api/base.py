"""What the club's routes share."""

from typing import Any

from django.db.models import BigIntegerField, Model, QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from tables.web.staff import is_organiser


def id_of(rows: QuerySet[Any], **options: Any) -> s.PrimaryKeyRelatedField[Model]:
    return s.PrimaryKeyRelatedField(queryset=rows, pk_field=s.IntegerField(), **options)


def row_id(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT, **options)


@extend_schema_field(float)
class PointsField(s.DecimalField):
    """Read exactly, from a number or from text, and answered as a number."""

    def __init__(self, **options: Any) -> None:
        super().__init__(decimal_places=2, coerce_to_string=False, **options)


class ClubViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, GenericViewSet):
    lookup_value_converter = "int"

    def sent(self) -> dict[str, Any]:
        return validated(self.get_serializer(data=self.request.data))


def validated(serializer: s.BaseSerializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def require_organiser(request: Request, otherwise: str = "") -> None:
    if not is_organiser(request):
        raise PermissionDenied(otherwise or _("Only an organiser can set up seasons and rules."))
