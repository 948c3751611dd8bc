"""The door, the seating, the clock and the end of a night."""

import datetime

from league import running
from league.models import Arrival, Player
from league.nights import arrivals, attendance, cards, closing, drafts, sittings
from league.nights.entering import WrittenTable, enter_results
from league.nights.opening import open_table
from tests.life.club import BY, TODAY, action
from tests.life.evening import choices


@action
def someone_replies(club):
    club.attempt(attendance.set_capacity, club.night_id, club.pick([None, 8]), BY)
    club.attempt(attendance.reply, club.night_id, club.player(), club.chance())


@action
def someone_checks_in(club):
    club.attempt(attendance.check_in, club.night_id, club.player(), BY)


@action
def a_newcomer_checks_in(club):
    club.attempt(attendance.check_in_newcomer, club.night_id, club.new_name(), BY)


@action
def someone_goes_home(club):
    club.attempt(attendance.check_out, club.night_id, club.pick(club.room.present))


@action
def someone_goes_home_from_a_match(club):
    substitute = club.bystander() if club.chance() else None
    club.attempt(attendance.leave_match, club.night_id, club.pick(club.room.seated), BY, substitute=substitute)


@action
def someone_scans_the_door_code(club):
    club.attempt(arrivals.set_door_code, club.night_id, True, BY)
    arrival = club.attempt(arrivals.arrive, club.night_id, club.pick([club.player().name, club.new_name()]))
    if club.chance(0.3):
        club.attempt(arrivals.turn_away, club.night_id, arrival.pk)
    elif club.chance():
        club.attempt(arrivals.admit_all, club.night_id, list(Arrival.objects.values_list("pk", flat=True)), BY)


@action
def draw_again(club):
    club.attempt(running.make_draft, club.tonight, choices(club), BY, by_lot=True, afresh=club.chance(0.3))


@action
def change_the_draft(club):
    if not club.room.draft:
        draw_again(club)
    one, other = club.some(club.room.present, 2, 2)
    if club.chance():
        club.attempt(drafts.swap_players, club.night_id, one, other)
    else:
        club.attempt(drafts.move_player, club.night_id, one, club.pick([None, 1, 2]))


@action
def play_on_paper(club):
    draft = club.attempt(drafts.draft_sitting, club.tonight, drafts.SeatingChoices("mix", 4, 3, 0), BY)
    club.attempt(sittings.start_on_paper, club.night_id, draft.pk, BY)


@action
def open_a_table_by_hand(club):
    club.attempt(open_table, club.night_id, club.some(Player.objects.all(), 3, 4), BY)
    club.attempt(cards.renew_card, club.tonight.cards.first(), BY)


@action
def call_time_on_the_sitting(club):
    club.attempt(sittings.set_clock, club.night_id, running=club.chance())
    club.attempt(sittings.call_time, club.night_id, club.room.sitting_number, BY)


@action
def type_in_a_night(club):
    people = [*club.some(Player.objects.all(), 3, 4), club.new_name()]
    date = club.pick([club.tonight.date, TODAY - datetime.timedelta(days=club.dice.randint(1, 30))])
    table, key = WrittenTable(people, club.split(10 * len(people), len(people))), club.new_name()
    club.attempt(enter_results, club.season.pk, date, [table], BY, key=key)
    once = club.shown()
    club.attempt(enter_results, club.season.pk, date, [table], BY, key=key)
    assert club.shown() == once


@action
def close_a_night(club):
    night = club.night()
    club.attempt(closing.close_night, night.pk, BY, list(night.tables.values_list("match", flat=True)))


@action
def reopen_a_night(club):
    club.attempt(closing.reopen_night, club.night().pk, BY, "A mistake")
