"""The sample club of `serve --demo`: a season that bots played under made-up names, and a night about to begin."""

import datetime
import json
from collections.abc import Iterator
from itertools import count
from random import Random

from django.db import transaction

from engine.rules import Rules
from engine.simulation import Simulation
from league.models import Night, Season
from league.seasons.current import club_today
from league.seasons.managing import set_published
from league.seasons.starting import open_night
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from tables.matches import set_closed
from tables.models import Match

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
    set_closed(Match.objects.values_list("pk", flat=True), True)
    season.nights.update(status=Night.Status.CLOSED)
    set_published(season, True, by="demo")
    open_night(season, club_today())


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
