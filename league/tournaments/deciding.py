"""What only the organiser can decide: taking a sitting back, letting one stand, calling time, naming the winner."""

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.formats import Kind
from league.locks import lock_open_night
from league.models import Entrant, Tournament
from league.nights import sittings
from league.nights.drafts import discard_draft
from league.tournaments.room import TournamentRoom, cut_of
from tables import matches
from tables.facts import fact
from tables.history import record_change, require_reason
from tables.models import Match
from tables.results import results_changed


@transaction.atomic
def take_back(night_id: int, sitting_id: int, by: str, reason: str) -> None:
    """Void the matches of this sitting and of all later ones, so that it can be seated again."""
    event = TournamentRoom.of(lock_open_night(night_id))
    night = event.night
    require_reason(reason)
    number = next((each.number for each in event.sittings if each.pk == sitting_id), None)
    if not number:
        raise Conflict(_("That sitting has been taken back already."))
    matches.set_carried_on(night.tables.filter(sitting__gte=number - 1).values_list("match", flat=True), False)
    tables = night.tables.filter(sitting__gte=number, stage__isnull=False)
    for match_id in tables.exclude(match__status=Match.Status.VOID).values_list("match", flat=True):
        matches.void(match_id, by, reason)
    tables.update(replaced=True)
    night.sittings.filter(number__gte=number).delete()
    if number == 1:
        event.tournament.entrants.all().delete()
    record_change(by, fact("sitting_taken_back", number=number, night=night), reason)
    _set_time_called(event.tournament, False)


@transaction.atomic
def let_stand(night_id: int, sitting_id: int, by: str) -> None:
    """Keep a stage as it was seated, though a correction has changed who should be in it."""
    event = TournamentRoom.of(lock_open_night(night_id))
    upset = next((each for each in event.upsets if each.sitting.pk == sitting_id), None)
    if not upset:
        raise Conflict(_("Nothing is in doubt about that stage now."))
    sitting, stage = upset.sitting, upset.sitting.stage or 0
    now = event.progress.order_after(stage - 1)
    cut_of(sitting)["ranks"] = [[player, now.get(player, rank)] for player, rank in cut_of(sitting)["ranks"]]
    sitting.save(update_fields=["cut"])
    favoured = [event.players[each] for each in upset.gaining]
    record_change(by, fact("stage_let_stand", night=event.night, stage=stage + 1, players=favoured))
    results_changed()


@transaction.atomic
def call_time(night_id: int, by: str, reason: str = "") -> list[Conflict]:
    """End the tournament with the sitting now playing, where it stands. Returns why any table could not end yet."""
    event = TournamentRoom.of(lock_open_night(night_id))
    progress = event.progress
    if not progress.current:
        raise Conflict(_("The tournament has not begun."))
    if progress.finished:
        return []
    if event.stage_of(progress.current).kind == Kind.FREEZE_OUT and not progress.missing:
        here = {player.pk for player in event.room.present} | event.stand_ins.keys()
        for player in progress.stacks.keys() - here if here & progress.stacks.keys() else ():
            Entrant.objects.update_or_create(
                tournament=event.tournament, player_id=player, defaults={"forfeited": True}
            )
    still_playing = sittings.call_time(night_id, event.room.sitting_number, by, reason)
    if not progress.time_called:
        record_change(by, fact("tournament_time_called", night=event.night), reason)
    _set_time_called(event.tournament, True)
    return still_playing


@transaction.atomic
def play_on(night_id: int, by: str) -> None:
    """Undo a call of time. Matches that it ended stay ended."""
    event = TournamentRoom.of(lock_open_night(night_id))
    if not event.tournament.time_called:
        raise Conflict(_("Time has not been called on this tournament."))
    record_change(by, fact("tournament_resumed", night=event.night))
    _set_time_called(event.tournament, False)


@transaction.atomic
def name_winner(night_id: int, by: str) -> None:
    """Put the podium on the wall. The results count from when they are in, named or not."""
    event = TournamentRoom.of(lock_open_night(night_id))
    if not event.progress.finished:
        raise Conflict(_("The tournament is not finished, so it has no winner yet."))
    if Tournament.objects.filter(pk=event.tournament.pk, announced=False).update(announced=True):
        winners = [event.players[player] for player, rank in event.progress.order.items() if rank == 1]
        record_change(by, fact("winner_named", night=event.night, players=winners))
        results_changed()


def _set_time_called(tournament: Tournament, called: bool) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(time_called=called, announced=False)
    if not called:
        tournament.entrants.update(forfeited=False)
    discard_draft(tournament.night_id)
    results_changed()
