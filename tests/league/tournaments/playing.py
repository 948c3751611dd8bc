"""Running a tournament in a test."""

from engine.events import FinalCounts
from league.nights.room import Room
from league.tournaments.audit import audit_tournaments
from league.tournaments.drafting import draft_next, start_draft
from league.tournaments.room import TournamentRoom
from league.tournaments.setting_up import set_format
from tables.reporting import report_final_counts, report_round
from tests.club import audit_problems, random_round, settle
from tests.league.nights.steps import arrive

QUALIFYING = {"kind": "qualifying", "table_size": 4}


def knockout(players=None, table_size=4, **more):
    return {"kind": "knockout", "players": players, "table_size": table_size, **more}


def freeze_out(antes=(1, 2), table_size=4, **rules):
    return {"kind": "freeze_out", "antes": list(antes), "table_size": table_size, "rules": {"rounds": 2} | rules}


def a_tournament(night, names, *stages, **more):
    """Returns the players by name."""
    set_format(night.pk, {"stages": list(stages), **more}, "ann")
    return {player.name: player for player in arrive(night, list(names))}


def seat_next(night, **settling):
    start_draft(night.pk, draft_next(night, "ann", **settling).pk, "ann")
    return Room(night).current_tables


def counts_for(table, chips, pots=None):
    """`chips` is by name. What they leave is on the first horse, unless there are `pots`."""
    stacks = tuple(chips.get(label, 0) for label in table.match.labels)
    return FinalCounts(stacks, pots=pots or {table.match.rules.horses[0]: table.match.state.handed_out - sum(stacks)})


def count(night, **chips):
    for table in Room(night).playing:
        report_final_counts(table.match_id, counts_for(table, chips), "ann")
    settle()


def play_match(match, dice, rounds=1000):
    while not match.state.finished and match.state.rounds_played < rounds:
        match = report_round(match.pk, match.state.rounds_played + 1, random_round(match.state, dice), "ann").match
    return match


def play_sitting(night, dice):
    for table in Room(night).playing:
        play_match(table.match, dice)
    settle()


def play_to_the_end(night, dice):
    play_sitting(night, dice)
    while not progress(night).finished:
        seat_next(night, draw=True)
        play_sitting(night, dice)


def progress(night):
    return TournamentRoom.of(night).progress


def order(night):
    cup = TournamentRoom.of(night)
    return {cup.players[player].name: rank for player, rank in cup.progress.order.items()}


def names_at(tables):
    return ["".join(sorted(table.match.labels)) for table in tables]


def all_problems():
    settle()
    return audit_problems() + [problem for _tournament, problem in audit_tournaments()]
