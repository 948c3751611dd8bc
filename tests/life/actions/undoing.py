"""The law that an undo takes back its own work, and nothing that was done meanwhile."""

import datetime
from decimal import Decimal

from engine.events import Leave
from league.models import Night, Player
from league.nights import attendance, closing, drafts
from league.players.roster import rename_player
from league.seasons.adjusting import add_adjustment, withdraw_adjustment
from league.seasons.calendar import describe_night
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.sheets.undoing import undo_import
from league.tournaments import deciding, evenings
from league.tournaments.drafting import draft_next, start_draft
from tables import between_rounds, corrections, matches
from tests.life.actions.seasons import mark_a_guest, weigh_a_night
from tests.life.club import BY, TODAY, Skip, action
from tests.life.evening import next_date, play_a_round


def _check(club, do):
    """`do` returns its undo."""
    meanwhile, seed = club.pick([mark_a_guest, weigh_a_night]), club.dice.random()
    nights, players = list(Night.objects.all()), list(Player.objects.all())

    def other_work():
        club.dice.seed(seed)
        club.night, club.player = lambda: club.pick(nights), lambda: club.pick(players)  # none that `do` made
        try:
            meanwhile(club)
        finally:
            del club.night, club.player

    def done_and_undone():
        undo = do()
        other_work()
        undo()

    def seen():
        room = club.room
        return club.shown(), room.present, [table.match.state.chips for table in room.unfinished]

    assert club.would(done_and_undone, seen) == club.would(other_work, seen)


@action
def undo_an_adjustment(club):
    def do():
        made = club.attempt(add_adjustment, club.season.pk, club.player(), Decimal(2), "Helped", BY)
        return lambda: withdraw_adjustment(club.season.pk, made.pk, BY)

    _check(club, do)


@action
def undo_a_check_in(club):
    player = club.pick(each for each in Player.objects.all() if each not in (*club.room.present, *club.room.gone))

    def do():
        club.attempt(attendance.check_in, club.night_id, player, BY)
        return lambda: attendance.undo_check_in(club.night_id, player)

    _check(club, do)


@action
def undo_a_round(club):
    def do():
        match = play_a_round(club, club.playing().match)
        return lambda: club.attempt(corrections.undo_round, match.pk, match.state.rounds_played, BY)

    _check(club, do)


@action
def undo_a_departure(club):
    def do():
        table = club.playing()
        seat = club.seat(table)
        if between_rounds.lines_between(table.match):
            raise Skip
        club.attempt(matches.leave, table.match_id, seat, BY)
        return lambda: between_rounds.withdraw(table.match_id, Leave.kind, seat, BY)

    _check(club, do)


@action
def undo_a_closing(club):
    def do():
        club.attempt(closing.close_night, club.night_id, BY)
        return lambda: closing.reopen_night(club.night_id, BY, "Too soon")

    _check(club, do)


@action
def undo_a_tournaments_sitting(club):
    def do():
        draft = club.attempt(draft_next, club.tonight, BY, draw=True)
        if club.chance(0.2):
            return lambda: drafts.discard_draft(club.night_id)
        club.attempt(start_draft, club.night_id, draft.pk, BY)
        return lambda: deciding.take_back(club.night_id, draft.pk, BY, "Too soon")

    _check(club, do)


@action
def undo_continuing(club):
    def do():
        club.attempt(evenings.continue_on, club.night_id, next_date(), BY)
        return lambda: evenings.stop_continuing(club.night_id, BY)

    _check(club, do)


@action
def import_a_sheet_and_undo_it(club):
    season, date = club.season, TODAY - datetime.timedelta(days=100 + club.names_given)
    names = [*(each.name for each in club.some(Player.objects.filter(tag=""), 2, 2)), f"Zed {club.new_name()}"]
    rows = (f"{date},1,{name},{chips}" for name, chips in zip(names, club.split(30, 3), strict=True))
    sheet, before = "\n".join(["date,table,player,chips", *rows]).encode(), club.shown()

    def imported():
        return club.attempt(lambda: import_results(read_file(sheet, season), season.name, BY))[1].number

    number = imported()
    describe_night(season.nights.get(date=date).pk, BY, weight=Decimal(2), title="Cup night")
    renamed = rename_player(Player.objects.get(name=names[-1]).pk, club.new_name(), "", BY)
    with_decisions = club.shown()
    club.attempt(undo_import, number, BY)
    assert club.shown() == before
    imported()
    assert (club.shown(), season.nights.get(date=date).title) == (with_decisions, "Cup night")
    assert Player.objects.get(name=renamed.name).link_key == renamed.link_key
