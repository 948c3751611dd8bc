"""What one table's result costs when every phone in a tournament of 175 next polls, beside a quiet poll of them all.

python -m benchmarks.phones      It fails if the target is missed.

The requests go through all of Django's middleware in one process, and its processor time is taken.
"""

import json
import sys

from benchmarks.measuring import ratio_row, row
from tests.servers import ROOT, throwaway_club

_POLLING = f"""
import json, re, sys, time
from statistics import median
sys.path.append({str(ROOT)!r})
from django.test import Client
from league.seasons.current import club_today
from tables.reporting import report_final_counts
from tests.club import a_night, settle
from tests.league.tournaments.playing import a_tournament, counts_for, knockout, seat_next

night, names = a_night(date=club_today()), [f"Player {{number}}" for number in range(175)]
people = a_tournament(night, names, {{"kind": "qualifying", "table_size": 5, "sittings": 2}}, knockout(24, 6))
tables, phone, stamps = seat_next(night), Client(HTTP_HOST="localhost"), {{}}

def poll_all():
    began = time.process_time()
    for player in people.values():
        answer = phone.get(f"/me/{{player.link_key}}/?since={{stamps.get(player, '')}}")
        if answer.status_code == 200:
            stamps[player] = re.search(rb'since=([^"]+)', answer.content)[1].decode()
    return time.process_time() - began

poll_all()
quiet, after = [], []
for table in tables[:7]:
    quiet.append(poll_all())
    report_final_counts(table.match_id, counts_for(table, {{table.match.labels[0]: 50}}), "ann")
    settle()
    after.append(poll_all())
print(json.dumps([median(quiet), median(after)]))
"""

if __name__ == "__main__":
    with throwaway_club() as (club, _redis):
        club.run("upgrade")
        quiet, after = json.loads(club.shell(_POLLING))
    row("a quiet poll of 175 phones", f"{quiet * 1000:.0f} ms")
    sys.exit(not ratio_row("the same after one table's result", after, quiet, most=4))
