"""How every route refuses: a 4xx whose `detail` is a sentence."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from engine.errors import Conflict, Refusal
from tables.corrections import ChangedMeanwhile, LaterEntryImpossible, MovedOn
from tables.kept import Kept


def answer_refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Kept():
            status = 409 if isinstance(error.refusal, Conflict) else 400
            return Response({"detail": error.refusal.explain(_), "kept": error.kept.pk}, status)
        case ChangedMeanwhile():
            return Response({"detail": error.explain(_), "entry": error.entry_id}, 409)
        case MovedOn():
            return Response({"detail": error.explain(_), "moved_on": True}, 409)
        case LaterEntryImpossible():
            return Response({"detail": error.explain(_), "round": error.round}, 409)
        case Refusal():
            return Response({"detail": error.explain(_)}, 409 if isinstance(error, Conflict) else 400)
        case ValidationError():
            return Response({"detail": " ".join(_sentences(error.detail, ""))}, 400)
        case ObjectDoesNotExist():
            return Response({"detail": _("There is nothing with that id.")}, 404)
        case RequestDataTooBig():
            most = f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,}"
            return Response({"detail": _("A request can have %(most)s bytes at most.") % {"most": most}}, 413)
    return exception_handler(error, context)


def _sentences(detail: Any, place: str) -> Iterator[str]:
    if isinstance(detail, str):
        sentence = detail.encode(errors="replace").decode()
        yield f"{place}: {sentence}" if place else sentence
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        nameless = isinstance(inner, str) or key == "non_field_errors"
        yield from _sentences(inner, place if nameless else f"{place}.{key}".lstrip("."))
