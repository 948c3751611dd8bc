"""Ways to set up a club in a test. No worker runs here, so `settle()` does what the tasks would."""

import datetime
from pathlib import Path

from engine.chips import net_effect
from engine.events import FinalCounts, RoundReport
from engine.rules import Rules
from league.models import Player
from league.nights.opening import open_table
from league.players.roster import add_player
from league.seasons.starting import open_night, start_season
from league.standings.rows import season_standings
from tables.audit import audit_matches
from tables.matches import NewSeat, open_match
from tables.reporting import report_final_counts, report_round
from tables.settlement import settle_now, unsettled

SAMPLES = Path(__file__).parent / "samples"

# The worked match of the rules: it ends 10, 9, 10, with one chip on the king.
WORKED = [
    {"bets": [{"AH": 1}, {"AH": 1}, {"JS": 1}], "claims": {"JS": 0}, "out": 1},
    {"bets": [{"AH": 1}, {"KC": 1}, {"AH": 1}], "claims": {"AH": 2, "QD": 2}, "out": 0},
]


def a_night(season=None, date=datetime.date(2026, 10, 2), name="Autumn"):
    return open_night(season or start_season(name, "ann"), date)[0]


def players(*names):
    return [Player.objects.filter(name=name).first() or add_player(name, "ann") for name in names]


def a_table(night, *names, **rules):
    return open_table(night.pk, players(*names), "ann", rules=Rules.from_json(rules) if rules else None)


def a_counted_table(night, **chips):
    table = a_table(night, *chips)
    counts = FinalCounts(tuple(chips.values()), 10 * len(chips) - sum(chips.values()))
    report_final_counts(table.match_id, counts, "ann")
    settle()
    return table


def a_match(seats=3, **rules):
    labels = ["North", "East", "West", "South", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth"][:seats]
    return open_match("Table 1", Rules.from_json(rules), [NewSeat(label) for label in labels], "ann")


def play(match, *rounds):
    match.refresh_from_db()
    for number, data in enumerate(rounds, match.state.rounds_played + 1):
        report_round(match.pk, number, RoundReport.from_json(data), "ann")
    match.refresh_from_db()
    return match


def settle():
    settle_now(match.pk for match in unsettled())


def audit_problems():
    return [problem for _match, problems in audit_matches() for problem in problems]


def held(match):
    """What each account holds by the ledger."""
    return net_effect(transfer.move for transfer in match.transfers.all())


def standings(season):
    return [row.to_json() for row in season_standings(season)]


def random_round(state, dice):
    horses, playing = state.rules.horses, state.order
    bets = tuple(state.bet_on(seat, dice.choice(horses)) for seat in range(state.seats))
    claims = {horse: dice.choice(playing) for horse in horses if dice.random() < 0.45}
    return RoundReport(bets, claims, dice.choice(playing))
