"""How evenings go when nobody meddles: the console's next step, again and again."""

import datetime

from engine.events import DealOff, FinalCounts
from league import running
from league.models import Night, Player, Season
from league.nights import attendance, closing, reseating
from league.nights.drafts import SeatingChoices
from league.running import Do
from league.seasons.managing import set_published, start_next_season
from league.seasons.starting import open_night
from league.tournaments import deciding, evenings
from league.tournaments.room import TournamentRoom
from league.tournaments.setting_up import set_format
from tables import matches
from tables.between_rounds import counting_state
from tables.models import Match
from tables.reporting import report_deal_off, report_final_counts, report_round
from tests.club import random_round
from tests.league.tournaments.playing import QUALIFYING, freeze_out, knockout
from tests.life.club import BY

FORMATS = [
    [QUALIFYING, knockout(3)],
    [QUALIFYING | {"sittings": 2}, knockout(4)],
    [QUALIFYING | {"sittings": 2, "seating": "standing"}, knockout(6, 3), knockout(3)],
    [knockout(), knockout(3)],
    [freeze_out([3, 6], chips=6)],
    [QUALIFYING, freeze_out([4], chips=6) | {"players": 5}],
]


def a_format(club):
    extras = {"seeding": club.pick([None, "season"]), "decides_title": club.chance(0.4)}
    return {"stages": club.pick(FORMATS), **extras}


def next_date():
    return Night.objects.first().date + datetime.timedelta(weeks=1)


def begin_a_night(club, date=None, tournament=None):
    season = Season.objects.first()
    if season.closed:
        season = start_next_season(season, f"After {season.pk}", BY)
        set_published(season, True, BY)
    club.night_id = open_night(season, date or next_date())[0].pk
    attendance.check_in_all(club.night_id, club.some(Player.objects.all(), 3, 20)[:9], BY)
    if club.chance(0.6) if tournament is None else tournament:
        club.attempt(set_format, club.night_id, a_format(club), BY)


def counts_for(club, match):
    """For a correction too."""
    state = match.state if match.state.counted else counting_state(match)
    seats = [seat for seat in range(state.seats) if seat not in state.leavers]
    left = club.dice.choice([0, 0, 2])
    shares = dict(zip(seats, club.split(state.handed_out - left, len(seats)), strict=True))
    return FinalCounts(tuple(shares.get(seat, 0) for seat in range(state.seats)), pots={state.rules.horses[0]: left})


def play_a_round(club, match):
    state = match.state
    if state.deal_off_due:
        claims = {horse: club.pick(state.order) for horse in state.rules.horses}
        return club.attempt(report_deal_off, match.pk, DealOff(claims), BY).match
    return club.attempt(report_round, match.pk, state.rounds_played + 1, random_round(state, club.dice), BY).match


def finish(club, match):
    if match.dealt:
        club.attempt(matches.call_time, match.pk, BY)
    elif not match.state.rounds_played and not match.state.play_over and club.chance(0.7):
        club.attempt(report_final_counts, match.pk, counts_for(club, match), BY)
    else:
        while not match.state.finished:
            match = play_a_round(club, match)


def finish_the_sitting(club):
    for table in club.room.unfinished:
        finish(club, table.match)


def choices(club):
    return SeatingChoices(club.pick(["mix", "mix", "night_order", "season_final"]), 4, 2, 0)


def go_on(club):
    room = club.room
    night, cup = room.night, TournamentRoom.find(room)
    match running.next_step(room, cup).do:
        case Do.CHECK_IN:
            club.attempt(attendance.check_in_all, night.pk, club.some(Player.objects.all(), 6, 9), BY)
        case Do.SEAT | Do.SEAT_AGAIN:
            draft = club.attempt(running.make_draft, night, choices(club), BY, by_lot=True)
            if club.chance(0.7):
                club.attempt(running.start, night.pk, draft.pk, BY)
        case Do.START:
            club.attempt(running.start, night.pk, room.draft.pk, BY)
        case Do.END_EARLY:
            club.attempt(deciding.call_time, night.pk, BY)
        case Do.NAME_WINNER:
            club.attempt(deciding.name_winner, night.pk, BY)
        case _ if night.status == Night.Status.OPEN and (owed := _results_owed(room, cup)):
            for table in owed:
                if table.match.status == Match.Status.VOID:
                    club.attempt(reseating.replay_table, table, BY, "Void")
                else:
                    finish(club, table.match)
        case Do.CONTINUE_LATER:
            club.attempt(evenings.continue_on, night.pk, next_date(), BY)
        case Do.CLOSE if club.chance():
            club.attempt(closing.close_night, night.pk, BY)
        case _ if cup and cup.goes_on_at:
            club.night_id = cup.goes_on_at.pk
            club.attempt(attendance.check_in_all, club.night_id, club.some(cup.players.values(), 3, 20), BY)
        case _:
            begin_a_night(club)


def _results_owed(room, cup):
    missing = {table.match for table in cup.progress.missing} if cup else ()
    return room.unfinished or [table for table in (cup.tables if cup else ()) if table.match_id in missing]
