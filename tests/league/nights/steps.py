"""Steps of a night, for the tests in this folder."""

from engine.events import FinalCounts
from league.nights.attendance import check_in
from league.nights.drafts import Wishes, draft_sitting
from league.nights.room import Room
from league.nights.sittings import start_sitting
from tables.reporting import report_final_counts
from tests.club import players, settle


def arrive(night, names):
    people = players(*names)
    for player in people:
        check_in(night.pk, player)
    return people


def crowd(night, count):
    return arrive(night, [f"Player {number:02}" for number in range(count)])


def draft(night, method="mix", size=4, sittings=3, **tie):
    return draft_sitting(night, Wishes(method, size, sittings, minutes=40), "ann", **tie)


def start(night, **wishes):
    return start_sitting(night.pk, draft(night, **wishes).pk, "ann")


def finish(night):
    for table in Room(night).playing:
        report_final_counts(table.match_id, FinalCounts((10,) * table.match.state.seats), "ann")
    settle()


def here(night):
    return [player.label for player in Room(night).present]


def seated(night):
    return [[each.player_id for each in table.participations.order_by("seat")] for table in Room(night).playing]
