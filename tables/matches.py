"""A match's life apart from its rounds: opening it, people coming and going, calling time, voiding and locking."""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Model, QuerySet
from django.utils.translation import gettext as _

from engine.errors import Conflict
from engine.events import Join, Leave, Start, TimeCalled
from engine.opening import Opening
from engine.rules import Rules, check_table_size
from engine.state import MatchState
from tables import between_rounds, host, score_sheet
from tables.dealt import moves, seating
from tables.dealt.bot_names import stored_label
from tables.facts import Fact, columns, fact
from tables.history import record_change, require_reason
from tables.models import EarlyCall, Match, Seat, TableCode
from tables.redraft import Redraft, rewrite
from tables.score_sheet import Stored
from tables.this_club import this_club


class NewSeat(NamedTuple):
    label: str
    bot: str = ""

    @classmethod
    def for_bot(cls, seat: int, kind: str) -> "NewSeat":
        return cls(stored_label(seat, kind), kind)


@transaction.atomic
def open_match(
    title: str | Fact,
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
    if code:  # a phone that still shows an unfinished match here must hear that the table has moved on
        code.matches.filter(status=Match.Status.PLAYING).update(version=F("version") + 1)
    match = Match.objects.create(
        **columns("title", title),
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
        this_club().check_room_for_dealt_table(bots_only=all(seat.bot for seat in seats))
        seating.set_up(match, practice)
    return match


@transaction.atomic
def join(
    match_id: int,
    label: str,
    by: str,
    reason: str = "",
    who: Model | None = None,
    *,
    after: int | None = None,
    assumed: bool = False,
) -> Seat:
    """Seat a latecomer after the last seat, with the starting chips. The history names `who`, or else the seat.

    `tables.between_rounds` explains `after` and `assumed`.
    """
    match = Match.objects.lock(match_id)
    score_sheet.check_played(match)
    seat = Seat.objects.create(match=match, number=match.seats.count(), label=label)
    redraft = between_rounds.placed(match, Join.kind, seat.number, after, by, assumed)
    _tell(redraft, by, "joined", reason, None if assumed else after, name=who or seat)
    redraft.save()
    return seat


def leave(
    match_id: int,
    seat: int,
    by: str,
    reason: str = "",
    *,
    after: int | None = None,
    assumed: bool = False,
    key: str = "",
) -> Stored:
    """`after` is the last round that they play. Given again with another, the departure moves."""

    def draft(match: Match) -> Redraft:
        if after is None and seat in match.state.leavers:
            score_sheet.judged(match, match.state, Leave(seat))
        redraft = between_rounds.placed(match, Leave.kind, seat, after, by, assumed)
        _tell(redraft, by, "left", reason, None if assumed else after, name=match.seats.get(number=seat))
        return redraft

    return rewrite(match_id, draft, key)


def call_time(
    match_id: int, by: str, reason: str = "", *, after: int | None = None, assumed: bool = False, key: str = ""
) -> Stored:
    """End the match where it stands, or once round `after` is in. Given again with another, the call moves."""

    def draft(match: Match) -> Redraft:
        redraft = between_rounds.placed(match, TimeCalled.kind, None, after, by, assumed)
        _tell(redraft, by, "time_called", reason, None if assumed else after)
        return redraft

    stored = rewrite(match_id, draft, key)
    if stored.match.dealt and stored.match.state.deal_off_due:
        return Stored(moves.make_last_deal(match_id), stored.is_new)
    return stored


def _tell(redraft: Redraft, by: str, kind: str, reason: str, after: int | None, **values: object) -> None:
    """The history names a round only if the organiser did, since a late one may show any other to be wrong."""
    if after:
        redraft.tell(by, f"{kind}_after", reason, after=after, **values)
    else:
        redraft.tell(by, kind, reason, **values)


@transaction.atomic
def set_sheet_to_come(match_id: int, to_come: bool, by: str) -> Stored:
    """The table has got up, and its result will be typed in later. Its players are free to sit elsewhere."""
    match = Match.objects.lock(match_id)
    if match.sheet_to_come == to_come or match.status == Match.Status.FINISHED:
        return Stored(match, is_new=False)  # also when the result has overtaken this
    score_sheet.check_played(match)
    if not to_come and (seats := host.seated_since(match) - set(match.state.leavers)):
        raise Conflict(_("%(name)s has since sat down at another table."), name=match.labels[min(seats)])
    if not to_come:
        EarlyCall.objects.filter(match=match).delete()
    match.sheet_to_come = to_come
    score_sheet.touch(match, "sheet_to_come")
    record_change(by, fact("sheet_to_come" if to_come else "playing_on"), match=match)
    return Stored(match, is_new=True)


@transaction.atomic
def void(match_id: int, by: str, reason: str) -> None:
    """The match stays on record, but counts for nothing, and every transfer is reversed."""
    match = Match.objects.lock(match_id)
    score_sheet.check_open(match)
    require_reason(reason)
    record_change(by, fact("voided"), reason, match)
    match.waiting.filter(seat__gte=match.state.seats).delete()
    match.seats.filter(number__gte=match.state.seats).delete()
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


def lock_matches(match_ids: Iterable[int]) -> QuerySet[Match]:
    matches = Match.objects.filter(pk__in=list(match_ids))
    list(matches.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    return matches


def _set_lock(match_ids: Iterable[int], **lock: bool) -> list[Match]:
    matches = lock_matches(match_ids)
    matches.update(**lock, version=F("version") + 1)
    return list(matches.order_by("pk"))


def relabel(seat_ids: Iterable[int], **labels: str) -> None:
    """Change the `label` or `substitute` of these seats, whatever state their matches are in."""
    seats = Seat.objects.filter(pk__in=seat_ids)
    Match.objects.filter(pk__in=seats.values("match")).update(version=F("version") + 1)
    seats.update(**labels)
