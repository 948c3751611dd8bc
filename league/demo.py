"""The sample club of `serve --demo`: a season played at random under made-up names, with a finished championship,
a freeze-out in progress tonight, and an ordinary night to come.
"""

import datetime
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from random import Random

from django.db import transaction

from engine.events import RoundReport
from engine.play import Play
from engine.rules import MAX_ROUNDS, Rules
from engine.simulation import Simulation
from league.formats import Format, Kind, Stage
from league.models import Night, Player, Season, Tournament
from league.nights.attendance import check_in
from league.nights.room import Room
from league.seasons.current import club_today
from league.seasons.managing import set_published
from league.seasons.starting import open_night
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.tournaments.deciding import name_winner
from league.tournaments.drafting import draft_next, start_draft
from league.tournaments.proposals import championship
from league.tournaments.setting_up import set_format
from tables.matches import set_closed
from tables.models import Match
from tables.reporting import report_round
from tables.settlement import settle_now

_NAMES = [
    *("Ada Finch", "Bruno Sala", "Chloé Roux", "Dev Kapoor", "Edith Moss", "Femi Cole", "Greta Lund", "Hal Burton"),
    *("Inés Vega", "Jun Sato", "Kit Harlow", "Lena Vogel", "Milo Grant", "Noor Aziz", "Oskar Beck", "Pia Conti"),
    *("Անի Պետրոսյան", "李明"),
]
_WEEKS = 10


@transaction.atomic
def make_sample_club() -> None:
    """Does nothing once there is a season, so that what a visitor tries out is still there next time."""
    if Season.objects.exists():
        return
    season = import_results(read_file("\n".join(_records()).encode(), None), "Sample season", by="demo")[0]
    dice = Random(1)
    _championship(open_night(season, club_today() - datetime.timedelta(days=3))[0], dice)
    set_closed(Match.objects.values_list("pk", flat=True), True)
    season.nights.update(status=Night.Status.CLOSED)
    set_published(season, True, by="demo")
    _freeze_out(open_night(season, club_today())[0], dice)
    open_night(season, club_today() + datetime.timedelta(weeks=1))


def _championship(night: Night, dice: Random) -> None:
    format = replace(championship(len(_NAMES), 45, night.rules), prizes=("The club cup", "A bottle", "A new deck"))
    _enter(night, format, Tournament.Style.CHAMPIONSHIP, _NAMES)
    for _sitting in range(sum(stage.sittings for stage in format.stages)):
        _play_next(night, dice)
    name_winner(night.pk, "demo")


def _freeze_out(night: Night, dice: Random) -> None:
    stage = Stage(Kind.FREEZE_OUT, rules={"chips": 20, "rounds": 4}, antes=(2, 3, 5))
    _enter(night, Format((stage,), prizes=("The silver horseshoe",)), Tournament.Style.FREEZE_OUT, _NAMES[2:])
    for rounds in (4, 4, 2):
        _play_next(night, dice, rounds)


def _enter(night: Night, format: Format, style: str, names: list[str]) -> None:
    set_format(night.pk, format.to_json(), "demo", style=style, expected=len(names), minutes=150)
    for player in Player.objects.filter(name__in=names):
        check_in(night.pk, player)


def _play_next(night: Night, dice: Random, rounds: int = MAX_ROUNDS) -> None:
    start_draft(night.pk, draft_next(night, "demo", draw=True).pk, "demo")
    for table in Room(night).playing:
        state = table.match.state
        while not state.play_over and state.rounds_played < rounds:
            play = Play.shuffled(state.rules, state.order, state.seats, False, dice.random)
            out, backs = play.finish_at_random(dice.random), tuple(dice.choices(state.rules.horses, k=state.seats))
            report = RoundReport(None, play.claims, out, backs=backs)
            state = report_round(table.match_id, state.rounds_played + 1, report, "demo").match.state
    settle_now(night.tables.values_list("match", flat=True))


def _records() -> Iterator[str]:
    dice, numbers = Random(1), count()
    for weeks_ago in range(_WEEKS, 0, -1):
        date = club_today() - datetime.timedelta(weeks=weeks_ago)
        present = dice.sample(_NAMES, dice.randint(13, len(_NAMES)))
        for sitting in (1, 2):
            dice.shuffle(present)
            for table in range(3):
                players = present[table::3]
                played = Simulation(Rules(), ["random"] * len(players), seed=1, keep_records=True).play(next(numbers))
                record = json.loads(played.record) | {"players": players, "bots": [None] * len(players)}
                record["rounds"] = [{key: each[key] for key in ("bets", "claims", "out")} for each in record["rounds"]]
                yield json.dumps(record | {"date": date.isoformat(), "sitting": sitting, "table": table + 1})
