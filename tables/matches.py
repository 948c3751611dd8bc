"""A match's life apart from its rounds: opening it, people coming and going, calling time, voiding and locking."""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Model
from django.utils.translation import gettext as _

from engine.errors import Conflict
from engine.events import Join, Leave, Start, TimeCalled
from engine.opening import Opening
from engine.rules import Rules, check_table_size
from engine.state import MatchState
from tables import score_sheet
from tables.dealt import seating
from tables.facts import fact
from tables.history import record_change, require_reason
from tables.models import Match, Seat, TableCode
from tables.models.told import fact_in


class NewSeat(NamedTuple):
    label: str
    bot: str = ""

    @classmethod
    def for_bot(cls, seat: int, kind: str) -> "NewSeat":
        return cls(_("Bot %(seat)s (%(kind)s)") % {"seat": seat + 1, "kind": kind}, kind)


@transaction.atomic
def open_match(
    title: str,
    rules: Rules,
    seats: Sequence[NewSeat],
    by: str,
    *,
    first_dealer: int | None = None,
    dealt: bool = False,
    practice: bool = False,
    code: TableCode | None = None,
    opening: Opening | None = None,
) -> Match:
    """Unless it is given, the first deal is drawn at a dealt table, and is seat 0's at a played one."""
    if not opening:
        check_table_size(len(seats))
    if first_dealer is None:
        first_dealer = secrets.randbelow(len(seats)) if dealt else 0
    state = MatchState.start(rules, len(seats), first_dealer, opening)
    match = Match.objects.create(
        title=title,
        title_fact=fact_in(title),
        rules_json=rules.to_json(),
        first_dealer=first_dealer,
        dealt=dealt,
        code=code,
        state_json=state.to_json(),
        settled=True,  # its sheet is empty
    )
    Seat.objects.bulk_create(Seat(match=match, number=number, **seat._asdict()) for number, seat in enumerate(seats))
    score_sheet.append(match, by, Start())
    if dealt:
        seating.set_up(match, practice)
    return match


@transaction.atomic
def join(match_id: int, label: str, by: str, reason: str = "", who: Model | None = None) -> Seat:
    """Seat a latecomer after the last seat, with the starting chips. The history names `who`, or else the seat."""
    match = Match.objects.lock(match_id)
    score_sheet.check_played(match)
    score_sheet.append(match, by, Join())
    seat = Seat.objects.create(match=match, number=match.state.seats - 1, label=label)
    record_change(by, fact("joined", name=who or seat), reason, match)
    return seat


@transaction.atomic
def leave(match_id: int, seat: int, by: str, reason: str = "") -> None:
    match = Match.objects.lock(match_id)
    score_sheet.append(match, by, Leave(seat))
    record_change(by, fact("left", name=match.seats.get(number=seat)), reason, match)


@transaction.atomic
def call_time(match_id: int, by: str, reason: str = "") -> None:
    """End the match where it stands."""
    match = Match.objects.lock(match_id)
    if not match.dealt and not match.state.rounds_played and match.status == Match.Status.PLAYING:
        raise Conflict(
            _("%(table)s has no rounds entered, so the book doesn't know its stacks. Enter its final counts."),
            table=match.title,
        )
    score_sheet.append(match, by, TimeCalled())
    record_change(by, fact("time_called"), reason, match)


@transaction.atomic
def void(match_id: int, by: str, reason: str) -> None:
    """The match stays on record, but counts for nothing, and every transfer is reversed."""
    match = Match.objects.lock(match_id)
    score_sheet.check_open(match)
    require_reason(reason)
    record_change(by, fact("voided"), reason, match)
    match.sheet.update(due=True)
    score_sheet.move_to(match, match.state, void=True)


@transaction.atomic
def set_closed(match_ids: Iterable[int], closed: bool) -> list[Match]:
    """Lock these matches against any change, or unlock them. Returns them as they stand under the lock."""
    return _set_lock(match_ids, closed=closed)


@transaction.atomic
def set_carried_on(match_ids: Iterable[int], carried_on: bool) -> list[Match]:
    """Fix these matches' stacks and pots, which later matches open from, or free them again."""
    return _set_lock(match_ids, carried_on=carried_on)


def _set_lock(match_ids: Iterable[int], **lock: bool) -> list[Match]:
    matches = Match.objects.filter(pk__in=list(match_ids))
    list(matches.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    matches.update(**lock, version=F("version") + 1)
    return list(matches.order_by("pk"))


def relabel(seat_ids: Iterable[int], **labels: str) -> None:
    """Change the `label` or `substitute` of these seats, whatever state their matches are in."""
    seats = Seat.objects.filter(pk__in=seat_ids)
    Match.objects.filter(pk__in=seats.values("match")).update(version=F("version") + 1)
    seats.update(**labels)
