from typing import Any, TypeVar

from django.forms import BaseForm, BoundField
from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest, QueryDict
from django.utils.safestring import SafeString

_Form = TypeVar("_Form", bound=BaseForm)


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. A form with nothing filled in is still sent, so this is not `request.POST or None`."""
    return request.POST if request.method == "POST" else None


def posted_numbers(request: HttpRequest, name: str) -> list[int]:
    return [int(value) for value in request.POST.getlist(name) if value.isdecimal() and len(value) < 19]


def form_for(request: HttpRequest, form_class: type[_Form], **options: Any) -> _Form:
    return form_class(posted(request), **options)


class _FieldWithoutColon(BoundField):
    def label_tag(
        self, contents: Any = None, attrs: Any = None, label_suffix: Any = None, tag: Any = None
    ) -> SafeString:
        return super().label_tag(contents, attrs, "", tag)


class Renderer(DjangoTemplates):
    """Labels stand above their fields, so they take no colon."""

    bound_field_class = _FieldWithoutColon
