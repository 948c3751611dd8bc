from typing import Any, TypeVar

from django.forms import BaseForm
from django.http import HttpRequest, QueryDict

_Form = TypeVar("_Form", bound=BaseForm)


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. A form with nothing filled in is still sent, so this is not `request.POST or None`."""
    return request.POST if request.method == "POST" else None


def form_for(request: HttpRequest, form_class: type[_Form], **options: Any) -> _Form:
    return form_class(posted(request), label_suffix="", **options)
