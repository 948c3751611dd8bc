"""Putting a departure, an arrival or a call of time where it would be had no phone been offline.

Unless the organiser names a round, each is a moment (`assumed_at`), and follows the first round that is saved at the
table after that moment. The server can only guess which round that is, from those that have reached it. A round that
has waited on a phone says when it was saved, and if that was before the moment, the guess was a round too early.

What happens at once, as a program's call of time does, follows the last round that was saved before its moment.
"""

import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from engine.events import Join, Leave, RoundReport, TimeCalled
from tables import codes
from tables.models import EarlyCall, Match
from tables.redraft import BETWEEN, Line, Redraft, without_stakes_of


def make_way(redraft: Redraft, number: int, saved_at: datetime.datetime, by: str) -> None:
    """For the next round, which has come late: move on whatever happened after it was saved."""

    def came_later(line: Line) -> bool:
        return line.kind in BETWEEN and line.assumed_at is not None and saved_at < line.assumed_at

    last = redraft.match.rules.rounds
    for line in redraft.waiting:  # these were to follow the round being played, which was a later one
        if came_later(line) and line.after == number and number != last:
            line.after += 1
    for line in (*redraft.lines, *redraft.waiting):  # and these happened at once
        if came_later(line) and line.after == number - 1:
            redraft.move(line, number)
            redraft.tell(by, "late_round_counted", number=number)
    arrived = 0
    for line in sorted((line for line in redraft.waiting if line.kind == Join.kind), key=lambda line: line.seat or 0):
        arrived = line.after = max(line.after, arrived)  # latecomers keep their order


def without_unknown_leavers(redraft: Redraft, report: RoundReport) -> RoundReport:
    """A phone that is offline doesn't hear of a departure, and goes on filling in the leaver's last bet."""
    staying = {line.seat for line in redraft.waiting if line.kind == Leave.kind}
    left = redraft.match.sheet.filter(kind=Leave.kind, assumed_at__isnull=False).values_list("event_json", flat=True)
    return without_stakes_of({event["seat"] for event in left} - staying, report)


@transaction.atomic
def note_early_call(match_id: int, by: str, after_round_in_play: bool) -> None:
    """Time is called, and no round is in. The table may be on paper, or its phone may have been offline throughout."""
    match = Match.objects.lock(match_id)
    if not match.dealt and not match.state.rounds_played:
        EarlyCall.objects.get_or_create(match=match, defaults={"by": by, "after_round_in_play": after_round_in_play})


def take_early_call(redraft: Redraft, saved_at: datetime.datetime) -> None:
    """As round 1 arrives from a phone. The call holds if that was saved first; a sheet that is typed later is whole."""
    for call in EarlyCall.objects.filter(match=redraft.match, at__gt=saved_at):
        if not redraft.find(TimeCalled.kind):
            redraft.waiting.append(Line.between(TimeCalled.kind, None, int(call.after_round_in_play), call.by, call.at))
        call.delete()


def check_table_had_not_moved_on(match: Match, saved_at: datetime.datetime | None) -> None:
    """A phone that is offline still shows the old match to whoever sits down next."""
    if saved_at and (later := codes.next_match(match)) and later.opened_at < saved_at:
        raise Conflict(_("The next match had begun at this table when this was saved, so it may belong to that one."))
