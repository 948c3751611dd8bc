"""What only the organiser can decide: taking a sitting back, letting one stand, calling time, naming the winner."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.formats import Kind
from league.locks import lock_open_night
from league.models import Entrant, Sitting, Table, Tournament
from league.nights import sittings
from league.tournaments.evenings import discard_drafts, lock_evenings
from league.tournaments.room import TournamentRoom
from tables import matches
from tables.facts import fact
from tables.history import record_change, require_reason
from tables.models import Match
from tables.results import results_changed


@transaction.atomic
def take_back(night_id: int, sitting_id: int, by: str, reason: str) -> None:
    """Void the matches of this sitting and of all later ones, on any evening, so that it can be seated again."""
    cup = lock_evenings(night_id)
    require_reason(reason)
    sitting = next((each for each in cup.sittings if each.pk == sitting_id), None)
    if not sitting:
        raise Conflict(_("That sitting has been taken back already."))
    from_it_on = Q(stage__gt=sitting.stage) | Q(stage=sitting.stage, step__gte=sitting.step)
    so_far = Table.objects.filter(night__in=cup.tournament.evenings, replaced=False)
    tables = so_far.filter(from_it_on)
    for night in {sitting.night_id, *tables.values_list("night", flat=True)}:
        lock_open_night(night)
    freed = so_far.filter(from_it_on | Q(stage=sitting.stage, step=sitting.step - 1))
    matches.set_carried_on(freed.values_list("match", flat=True), False)
    for match_id in tables.exclude(match__status=Match.Status.VOID).values_list("match", flat=True):
        matches.void(match_id, by, reason)
    tables.update(replaced=True)
    record_change(by, fact("sitting_taken_back", number=sitting.number, night=sitting.night), reason)
    Sitting.objects.filter(from_it_on, night__in=cup.tournament.evenings).delete()
    cup.tournament.night.tie_breaks.filter(stage__gt=sitting.stage).delete()
    if not so_far.exists():
        cup.tournament.entrants.all().delete()
    _set_time_called(cup.tournament, False)


@transaction.atomic
def let_stand(night_id: int, sitting_id: int, by: str) -> None:
    """Keep a stage as it was seated, though a correction has changed who should be in it."""
    cup = lock_evenings(night_id)
    upset = next((each for each in cup.upsets if each.sitting.pk == sitting_id), None)
    if not upset:
        raise Conflict(_("Nothing is in doubt about that stage now."))
    sitting = upset.sitting
    sitting.seating.ranks = cup.deserving(sitting)
    sitting.save(update_fields=["by_lot"])
    favoured = [cup.players[each] for each in upset.gaining]
    record_change(by, fact("stage_let_stand", night=sitting.night, stage=(sitting.stage or 0) + 1, players=favoured))
    results_changed()


@transaction.atomic
def call_time(night_id: int, by: str, reason: str = "") -> list[Conflict]:
    """End the tournament with the sitting now playing, where it stands. Returns why any table could not end yet."""
    cup = _lock_from_an_open_night(night_id)
    progress = cup.progress
    if not progress.current:
        raise Conflict(_("The tournament has not begun."))
    if progress.finished:
        return []
    if cup.stage_of(progress.current).kind == Kind.FREEZE_OUT and not progress.missing:
        here = {player.pk for player in cup.room.present} | cup.stand_ins.keys()
        for player in progress.stacks.keys() - here if here & progress.stacks.keys() else ():
            Entrant.objects.update_or_create(tournament=cup.tournament, player_id=player, defaults={"forfeited": True})
    still_playing = [
        conflict
        for room in cup.rooms
        if room.playing
        for conflict in sittings.call_time(room.night.pk, room.sitting_number, by, reason)
    ]
    if not progress.time_called:
        record_change(by, fact("tournament_time_called", night=cup.night), reason)
    _set_time_called(cup.tournament, True)
    return still_playing


@transaction.atomic
def play_on(night_id: int, by: str) -> None:
    """Undo a call of time. Matches that it ended stay ended."""
    cup = _lock_from_an_open_night(night_id)
    if not cup.tournament.time_called:
        raise Conflict(_("Time has not been called on this tournament."))
    record_change(by, fact("tournament_resumed", night=cup.night))
    _set_time_called(cup.tournament, False)


@transaction.atomic
def name_winner(night_id: int, by: str) -> None:
    """Put the podium on the wall. The results count from when they are in, named or not."""
    cup = _lock_from_an_open_night(night_id)
    if not cup.progress.finished:
        raise Conflict(_("The tournament is not finished, so it has no winner yet."))
    if Tournament.objects.filter(pk=cup.tournament.pk, announced=False).update(announced=True):
        winners = [cup.players[player] for player, rank in cup.progress.order.items() if rank == 1]
        record_change(by, fact("winner_named", night=cup.night, players=winners))
        results_changed()


def _lock_from_an_open_night(night_id: int) -> TournamentRoom:
    cup = lock_evenings(night_id)
    lock_open_night(night_id)
    return cup


def _set_time_called(tournament: Tournament, called: bool) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(time_called=called, announced=False)
    if not called:
        tournament.entrants.update(forfeited=False)
    discard_drafts(tournament)
    results_changed()
