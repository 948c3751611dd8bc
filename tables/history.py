"""The history of who changed what."""

import re

from django.utils.translation import gettext as _

from engine.errors import Refusal
from tables.models import Change, Match

MAX_REASON_LENGTH = 500

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def record_change(by: str, what: str, reason: str = "", match: Match | None = None) -> Change:
    return Change.objects.create(by=by, what=what, reason=_clean(reason), match=match)


def require_reason(reason: str) -> None:
    if not _clean(reason):
        raise Refusal(_("Give a reason, so that the history says why."))


def _clean(reason: str) -> str:
    reason = " ".join(reason.split())
    if _NOT_TEXT.search(reason):
        raise Refusal(_("The reason can't contain control characters."))
    if len(reason) > MAX_REASON_LENGTH:
        raise Refusal(_("The reason can have %(most)s characters at most."), most=MAX_REASON_LENGTH)
    return reason
