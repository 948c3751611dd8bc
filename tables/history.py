"""The history of who changed what."""

import re
from collections.abc import Callable

from django.contrib.auth.models import User
from django.db.models import Model, Q
from django.utils.translation import gettext as _

from engine.errors import Refusal
from tables.facts import Fact, Json, fact, mentions
from tables.models import Change, Match
from tables.models.told import fact_in

MAX_REASON_LENGTH = 500

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def record_change(by: str, what: str, reason: str = "", match: Match | None = None) -> Change:
    """`what` is a `tables.facts.fact`, and so is `by` if it names anyone. Plain text is stored as it is."""
    return Change.objects.create(
        by=by, by_fact=fact_in(by), what=what, what_fact=fact_in(what), reason=_clean(reason), match=match
    )


def someone(who: Model) -> Fact:
    """An account, a seat or a player, as the `by` of a change."""
    return fact("account" if isinstance(who, User) else "someone", who=who)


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
