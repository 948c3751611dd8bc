"""Changing who sits at a table that is already open. For someone who leaves, see `tables.matches.leave`."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.events import Leave
from engine.opening import Opening
from league.locks import lock_open_night, lock_players
from league.models import Attendance, Participation, Player, Table
from league.nights.entries import check_may_join, check_may_swap
from league.nights.opening import Bot, check_free, note_seated, open_table
from tables import matches, score_sheet
from tables.dealt import seating
from tables.facts import fact
from tables.history import record_change, require_reason
from tables.models import Match
from tables.results import results_changed


@transaction.atomic
def add_latecomer(
    table: Table, player: Player, by: str, reason: str = "", *, after: int | None = None, assumed: bool = False
) -> None:
    """They join `after` that round, or at once."""
    night = lock_open_night(table.night_id)
    lock_players([player])
    _check_not_at(table, player)
    if not Match.objects.get(pk=table.match_id).sheet_to_come:  # or it is over, and they may be anywhere by now
        check_free(night, [player])
    check_may_join(table, player)
    seat = matches.join(table.match_id, player.label, by, reason, who=player, after=after, assumed=assumed)
    Participation.objects.create(table=table, seat=seat, player=player)
    Attendance.objects.update_or_create(night=night, player=player, defaults={"here": True})  # also if it is undone


@transaction.atomic
def substitute(table: Table, seat: int, player: Player, by: str, reason: str = "") -> None:
    """`player` takes the seat over. It still scores for whoever started in it, who may also take it back."""
    night = lock_open_night(table.night_id)
    outgoing = _participation(table, seat).substitute
    lock_players([player, outgoing] if outgoing else [player])
    match = _lock_open(table)
    sat = _participation(table, seat)
    if match.status != Match.Status.PLAYING or seat in match.state.leavers:
        raise Conflict(_("That seat is no longer in play."))
    returning = player == sat.player
    if not returning:
        _check_not_at(table, player)
    check_free(night, [player])
    if outgoing and not night.attendances.filter(player=outgoing, here__isnull=False).exists():
        # The seat is about to forget them, and was all that said they came.
        Attendance.objects.update_or_create(night=night, player=outgoing, defaults={"here": True})
    sat.substitute = None if returning else player
    sat.save()
    note_seated(night, [player])
    matches.relabel([sat.seat_id], substitute="" if returning else player.label)
    seating.hand_over(sat.seat_id)
    record_change(by, fact("substituted", new=player, old=sat.player), reason, match)


@transaction.atomic
def swap_player(table: Table, seat: int, player: Player, by: str, reason: str) -> None:
    """The wrong person was entered: the seat and its scores go to `player`.

    If `player` is down for another seat of that sitting, the two were mixed up, and they change places.
    """
    night = lock_open_night(table.night_id)
    require_reason(reason)
    check_may_swap(table)
    lock_players([player, _participation(table, seat).player])
    sat = _participation(table, seat)
    if player == sat.player:
        raise Refusal(_("%(name)s is in that seat already."), name=player.label)
    in_sitting = Participation.objects.filter(player=player, table__night=night, table__sitting=table.sitting)
    other = in_sitting.filter(Q(table=table) | ~Q(table__match__status=Match.Status.VOID)).order_by("pk").last()
    moves = [(sat, player), (other, sat.player)] if other else [(sat, player)]
    named = sat.player
    moves.sort(key=lambda move: move[0].table.match_id)
    Participation.objects.filter(pk__in=[each.pk for each, _player in moves]).delete()
    for each, new in moves:
        match = _lock_open(each.table)
        _check_not_at(each.table, new)
        if match.occupied and not each.substitute_id:
            check_free(night, [new])
        record_change(by, fact("seat_corrected", seat=each.seat.number + 1, new=new, old=each.player), reason, match)
        each.player = new
        each.save()
        matches.relabel([each.seat_id], label=new.label)
        seating.hand_over(each.seat_id)
    if not other:
        note_seated(night, [player])
        if not Participation.objects.filter(Q(player=named) | Q(substitute=named), table__night=night).exists():
            night.attendances.filter(player=named).update(here=None)  # they were checked in by the same mistake
    results_changed()


@transaction.atomic
def replay_table(table: Table, by: str, reason: str) -> Table:
    """Void the match, if it isn't void yet, and seat those who were still in it again. Only the replay counts."""
    lock_open_night(table.night_id)
    if not Table.objects.filter(pk=table.pk, replaced=False).update(replaced=True):
        raise Conflict(_("%(table)s has been replayed already."), table=table.title)
    match = Match.objects.lock(table.match_id)
    left = {*match.state.leavers, *match.waiting.filter(kind=Leave.kind).values_list("seat", flat=True)}
    stayed = [seat for seat in match.seats.all() if seat.number not in left]
    people = {each.seat_id: each for each in table.participations.filter(seat__in=stayed)}
    if match.status != Match.Status.VOID:
        matches.void(match.pk, by, reason)
    record_change(by, fact("replayed"), reason, match)
    opening = match.state.opening
    replay = open_table(
        table.night_id,
        [people[seat.pk].player if seat.pk in people else Bot(seat.bot) for seat in stayed],
        by,
        rules=match.rules,
        first_dealer=sum(seat.number < match.first_dealer for seat in stayed) % max(len(stayed), 1),
        dealt=match.dealt or None,
        sitting=table.sitting,
        number=table.number,
        stage=table,
        opening=opening and Opening(tuple(match.state.starting_chips(seat.number) for seat in stayed), opening.pots),
        substitutes={each.player: each.substitute for each in people.values() if each.substitute},
    )
    if table.stage is not None:
        results_changed()  # a tournament that had finished without this table now waits for it
    return replay


def _lock_open(table: Table) -> Match:
    match = Match.objects.lock(table.match_id)
    score_sheet.check_open(match)
    return match


def _participation(table: Table, seat: int) -> Participation:
    if sat := table.participations.filter(seat__number=seat).first():
        return sat
    raise Refusal(_("No player sits in seat %(number)s."), number=seat + 1)


def _check_not_at(table: Table, player: Player) -> None:
    if table.participations.filter(Q(player=player) | Q(substitute=player)).exists():
        raise Conflict(_("%(name)s already has a seat in this match."), name=player.label)
