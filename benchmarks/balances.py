"""How long everyone's balances take in a club of one year, and of ten. Exits with 1 if they miss their target."""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import ratio_row, row
from tests.servers import Club

# For the club's shell. Each year has 48 nights, at which 30 of 60 members play two sittings and pay at the door.
_MEASURE = """
import datetime, json, statistics, time
from decimal import Decimal
from random import Random
from django.db import connection
from django.test.utils import CaptureQueriesContext
from league.models import Attendance, BookLine, Night, NightFees, Participation, Player, Season
from league.money.balances import balances
from league.money.fees import Fees, change_season_fees
from league.sheets.importing import import_results
from league.sheets.planning import read_file

dice, names, fees = Random(1), [f"Player {number}" for number in range(60)], Fees(Decimal(10), Decimal(2))

def play_a_year(year):
    season, sheet = Season.objects.create(name=str(year)), ["date,sitting,table,player,chips"]
    for week in range(48):
        date, present = datetime.date(year, 1, 5) + datetime.timedelta(weeks=week), dice.sample(names, 30)
        for sitting in (1, 2):
            dice.shuffle(present)
            sheet += [f"{date},{sitting},{at // 5 + 1},{name},{8 + at % 5}" for at, name in enumerate(present)]
    import_results(read_file("\\n".join(sheet).encode(), season), season.name, "ann")
    change_season_fees(season.pk, "ann", **vars(fees))
    NightFees.objects.bulk_create(NightFees(night=night, own=False, **fees.columns()) for night in season.nights.all())
    came = set(Participation.objects.filter(table__night__season=season).values_list("table__night", "player"))
    Attendance.objects.bulk_create(Attendance(night_id=night, player_id=who, here=True) for night, who in came)
    paid = {"kind": "payment", "amount": Decimal(2), "season": season}
    BookLine.objects.bulk_create(BookLine(night_id=night, player_id=who, **paid) for night, who in came)

def measure():
    with CaptureQueriesContext(connection) as queries:
        assert sum(each.owes for each in balances()) == 600 * Season.objects.count()
    times = []
    for _turn in range(31):
        began = time.process_time()
        balances()
        times.append(time.process_time() - began)
    return statistics.median(times), len(queries) - 1

play_a_year(2010)
young = measure()
for year in range(2011, 2020):
    play_a_year(year)
print(json.dumps([young, measure()]))
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder))
        club.run("upgrade")
        (young, young_queries), (old, old_queries) = json.loads(club.shell(_MEASURE))
    row("balances, 1 year", f"{young * 1000:.2f} ms, {young_queries} queries")
    return ratio_row("10 years", old, young, 12) & row("its queries", old_queries, old_queries, young_queries)


if __name__ == "__main__":
    sys.exit(not main())
