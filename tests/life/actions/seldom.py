"""Roads that chance seldom takes to their end. Each is walked from the club as it stands, and then taken back."""

import datetime
from decimal import Decimal

from engine.errors import Refusal
from engine.events import FinalCounts
from league.models import Player
from league.nights import attendance, reseating
from league.nights.draws import TieAtTheCut
from league.players.merging import merge_players
from league.players.roster import add_player
from league.seasons import calendar, house_rules, managing
from league.seasons.adjusting import add_adjustment
from league.seasons.members import MemberChange, guests_of, set_members
from league.standings.titles import champions
from league.tournaments.drafting import draft_next, start_draft
from league.tournaments.setting_up import set_format
from tables.reporting import report_final_counts
from tests.league.tournaments.playing import QUALIFYING, knockout
from tests.life import laws
from tests.life.club import BY, Skip, action
from tests.life.evening import begin_a_night, finish_the_sitting, next_date


def _start_a_cup(club, **extras):
    begin_a_night(club, tournament=False)
    attendance.check_in_all(club.night_id, club.some(Player.objects.all(), 6, 8), BY)
    club.attempt(set_format, club.night_id, {"stages": [QUALIFYING, knockout(3)], **extras}, BY)
    _start_a_sitting(club)


def _start_a_sitting(club):
    club.attempt(start_draft, club.night_id, club.attempt(draft_next, club.tonight, BY, draw=True).pk, BY)


@action
def whoever_won_a_tie_stays_through(club):
    """All but one table end level, and then someone who is through goes home."""
    with club.aside():
        _start_a_cup(club)
        for table in club.room.unfinished[1:]:
            club.attempt(report_final_counts, table.match_id, FinalCounts(table.match.state.chips), BY)
        finish_the_sitting(club)
        seating = club.attempt(draft_next, club.tonight, BY, draw=True).seating
        leaver = club.pick(seating.taken)
        club.attempt(attendance.check_out, club.night_id, club.cup.players[leaver])
        try:
            taken = draft_next(club.tonight, BY).seating.taken
        except TieAtTheCut as tie:
            taken = tie.cut.through
        except Refusal as refusal:
            raise Skip from refusal
        assert {*seating.taken} - {leaver} <= {*taken}


@action
def a_guest_wins_the_play_off(club):
    with club.aside():
        _start_a_cup(club, decides_title=True)
        finish_the_sitting(club)
        _start_a_sitting(club)
        finish_the_sitting(club)
        winner = club.pick(who for who, rank in club.cup.progress.order.items() if rank == 1)
        club.attempt(set_members, club.season.pk, {club.cup.players[winner]: MemberChange(guest=True)}, BY)
        assert not guests_of(club.season.pk) & {row.player_id for row in champions(club.season)}
        laws.everyone_names_the_same_champion(club.client)


@action
def a_finalists_heat_was_someone_elses(club):
    with club.aside():
        _start_a_cup(club)
        finish_the_sitting(club)
        _start_a_sitting(club)
        finalist, newcomer = club.pick(club.room.seated), add_player(club.new_name(), BY)
        sat = finalist.participations.get(table__night=club.night_id, table__stage=0)
        club.attempt(reseating.swap_player, sat.table, sat.seat.number, newcomer, BY, "Misheard")
        assert [(newcomer.pk in each.gaining, finalist.pk in each.losing) for each in club.cup.upsets] == [(True, True)]


@action
def merge_someone_here_into_someone_expected(club):
    with club.aside():
        begin_a_night(club, tournament=False)
        here, expected = club.pick(club.room.present), add_player(club.new_name(), BY)
        club.attempt(attendance.reply, club.night_id, expected, True)
        club.attempt(merge_players, here.pk, expected.pk, BY)
        assert expected in club.room.present


@action
def raise_the_stakes_of_a_night_to_come(club):
    """Under net chips that changes who can still win, with no new result."""
    with club.aside():
        season = club.season
        season.scheme = "net_chips"
        club.attempt(managing.change_scoring, season, BY)
        club.attempt(add_adjustment, season.pk, club.player(), Decimal(900), "Far ahead", BY)
        club.attempt(calendar.plan_nights, season, [next_date()], datetime.time(19, 30), BY)
        last = season.nights.latest("date").pk
        club.attempt(house_rules.set_night_rules, last, season.rules.changed({"chips": 6}), BY)
        laws.worked_out(club)
        club.attempt(house_rules.set_night_rules, last, season.rules.changed({"chips": 500}), BY)
        laws.cached_equals_fresh(club)
