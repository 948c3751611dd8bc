"""What an organiser decides about a season and its calendar."""

import datetime
from decimal import Decimal

from league.seasons import calendar, house_rules, managing, members
from league.seasons.adjusting import add_adjustment
from league.seasons.habit import Habit, set_habit
from tests.life.club import BY, action
from tests.life.evening import next_date


@action
def weigh_a_night(club):
    club.attempt(calendar.describe_night, club.night().pk, BY, weight=Decimal(club.pick(["0", "1", "2.5"])))


@action
def adjust_points(club):
    night = club.tonight if club.chance() else None
    club.attempt(add_adjustment, club.season.pk, club.player(), Decimal(club.pick([-2, 3])), "Late", BY, night)


@action
def mark_a_guest(club):
    change = members.MemberChange(guest=club.chance(0.8), group=club.pick([None, "", "North"]))
    club.attempt(members.set_members, club.season.pk, {club.player(): change}, BY)
    club.attempt(members.set_group_best, club.season.pk, club.pick([None, 2]), BY)


@action
def change_the_scoring(club):
    season = club.season
    season.scheme, season.place_points = club.pick(["opponents_beaten", "by_place", "net_chips"]), ["5", "3", "1"]
    season.attendance_points, season.best_nights = club.pick([0, 1]), club.pick([None, 1, 2])
    club.attempt(managing.change_scoring, season, BY)


@action
def change_the_rules(club):
    rules = club.season.rules.changed(club.pick([{"chips": 10}, {"chips": 30}, {"leftover": "deal_off"}]))
    if club.chance():
        club.attempt(house_rules.set_season_rules, club.season.pk, rules, BY)
    else:
        club.attempt(house_rules.set_night_rules, club.night().pk, club.pick([rules, None]), BY)


@action
def change_the_habit(club):
    season = club.season
    habit = Habit(one_match=club.chance(), final_chips=club.chance())
    club.attempt(set_habit, habit, season.rules.chips, season.scheme, season.place_points, BY)


@action
def plan_a_night(club):
    club.attempt(calendar.plan_nights, club.season, [next_date()], datetime.time(19, 30), BY)


@action
def move_a_night(club):
    night = club.night()
    club.attempt(calendar.move_night, night.pk, night.date + datetime.timedelta(club.pick([-8, -1, 1, 8])), None, BY)


@action
def cancel_a_night(club):
    club.attempt(calendar.set_cancelled, club.night().pk, club.chance(0.7), BY)


@action
def close_the_season(club):
    club.attempt(managing.close_season, club.season.pk, BY)
    if club.chance():
        club.attempt(managing.reopen_season, club.season, BY)
