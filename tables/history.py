"""The history of who changed what."""

import re
from collections.abc import Callable

from django.db.models import Model, Q
from django.utils.translation import gettext as _

from engine.errors import Refusal
from tables.facts import Fact, Json, columns, fact, mentions
from tables.models import Change, Match

MAX_REASON_LENGTH = 500
# Who did it, where nobody was logged in. A login's name has no spaces.
PHONE, PERSONAL_LINK = "a phone at the table", "a personal link"

_NAMELESS = {PHONE: "phone", PERSONAL_LINK: "personal_link"}
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def record_change(by: str | Fact, what: str | Fact, reason: str = "", match: Match | None = None) -> Change:
    """`by` is a login's name, `PHONE` or `PERSONAL_LINK`, or a fact that names someone."""
    who = fact(_NAMELESS[by]) if isinstance(by, str) and by in _NAMELESS else by
    return Change.objects.create(**columns("by", who), **columns("what", what), reason=_clean(reason), match=match)


def merge_mentions(duplicate: Model, kept: Model) -> None:
    _edit_mentions(duplicate, lambda mention: mention.update(id=kept.pk))


def forget_names(thing: Model) -> None:
    """Every line shows what it is called now, and no longer holds what it was called then."""
    _edit_mentions(thing, lambda mention: mention.pop("name", None))


def keep_name(thing: Model) -> None:
    """Before it is deleted: its lines go on naming it, and let go of an id that may be used again."""

    def name_only(mention: Json) -> None:
        del mention["model"], mention["id"]
        mention.setdefault("name", str(thing))

    _edit_mentions(thing, name_only)


def require_reason(reason: str) -> None:
    if not _clean(reason):
        raise Refusal(_("Give a reason, so that the history says why."))


def _edit_mentions(thing: Model, edit: Callable[[Json], object]) -> None:
    model = thing._meta.label_lower
    lines = Change.objects.filter(Q(by_fact__icontains=model) | Q(what_fact__icontains=model))
    for pk, by, what in list(lines.values_list("pk", "by_fact", "what_fact")):
        found = [each for each in (*mentions(by), *mentions(what)) if (each["model"], each["id"]) == (model, thing.pk)]
        for mention in found:
            edit(mention)
        if found:
            edited = {name: value for name, value in (("by_fact", by), ("what_fact", what)) if value}
            Change.objects.filter(pk=pk).update(**edited)


def _clean(reason: str) -> str:
    reason = " ".join(reason.split())
    if _NOT_TEXT.search(reason):
        raise Refusal(_("The reason can't contain control characters."))
    if len(reason) > MAX_REASON_LENGTH:
        raise Refusal(_("The reason can have %(most)s characters at most."), most=MAX_REASON_LENGTH)
    return reason
