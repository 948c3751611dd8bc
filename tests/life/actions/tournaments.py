"""What an organiser decides in a tournament, and the law that its order is the same wherever the evenings break."""

from random import Random

from league.models import Sitting
from league.nights import attendance, closing, draws
from league.tournaments import deciding, evenings, setting_up
from league.tournaments.drafting import draft_next, start_draft
from tables.corrections import correct_final_counts
from tests.life.club import BY, Skip, action
from tests.life.evening import a_format, counts_for, finish, finish_the_sitting, next_date


@action
def change_the_format(club):
    if club.chance(0.3):
        club.attempt(setting_up.remove_format, club.night_id, BY)
    else:
        club.attempt(setting_up.set_format, club.night_id, a_format(club), BY)


@action
def take_a_sitting_back(club):
    club.attempt(deciding.take_back, club.night_id, club.pick(club.cup.sittings).pk, BY, "Too soon")


@action
def let_a_stage_stand(club):
    earlier = [table for table in club.cup.tables if table.stage == 0 and table.match.state.counted]
    for table in earlier if len(club.cup.sittings) > 1 and not club.cup.upsets else ():
        club.attempt(correct_final_counts, table.match_id, counts_for(club, table.match), BY, "Misread")
    sitting = club.pick(club.cup.upsets).sitting
    club.attempt(deciding.let_stand, club.night_id, sitting.pk, BY)
    assert sitting not in [upset.sitting for upset in club.cup.upsets]


@action
def end_the_tournament(club):
    club.attempt(deciding.call_time, club.night_id, BY)
    if club.chance():
        club.attempt(deciding.play_on, club.night_id, BY)


@action
def continue_another_evening(club):
    for table in club.cup.room.unfinished:
        finish(club, table.match)
    club.attempt(evenings.continue_on, club.night_id, next_date(), BY)


@action
def the_order_is_the_same_wherever_the_evenings_break(club):
    """Mix goes by who met on recent nights too, so its tables are taken from the first road."""
    cup, seatings, breaks = club.cup, [], Random(club.dice.random())
    if cup.goes_on_at or cup.progress.finished:
        raise Skip

    def play_out(broken):
        for sitting in range(8):
            draws.lot.seed(sitting)
            finish_the_sitting(club)
            if club.cup.progress.finished:
                break
            if broken and club.cup.progress.tables and breaks.random() < 0.6:
                present = club.room.present
                later = evenings.continue_on(club.night_id, next_date(), BY)
                closing.close_night(club.night_id, BY)
                club.night_id = later.pk
                attendance.check_in_all(later.pk, present, BY)
            draft = club.attempt(draft_next, club.tonight, BY, draw=True)
            if not broken:
                seatings.append(draft.seating)
            elif draft.method == Sitting.Method.MIX:
                assert draft.seating.taken == seatings[sitting].taken
                draft.seating.tables = seatings[sitting].tables
                draft.save()
            club.attempt(start_draft, club.night_id, draft.pk, BY)

    def order():
        return club.cup.progress.finishes()

    in_one = club.would(lambda: play_out(broken=False), order)
    assert sorted(club.would(lambda: play_out(broken=True), order)) == sorted(in_one)
