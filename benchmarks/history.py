"""Five years of made-up results, as a sheet for each season."""

import csv
import datetime
from random import Random

SEASONS, NIGHTS, SITTINGS = 5, 24, 2

# For the club's shell: publish every season, with best nights, weights, adjustments, guests, groups and planned nights.
DECIDE = """
import datetime
from decimal import Decimal
from league.models import Player, Season
from league.seasons import adjusting, calendar, members

Season.objects.update(published=True, best_nights=16, group_best=5)
players = list(Player.objects.all())
for season in Season.objects.all():
    nights = list(season.nights.all())
    for night, weight in zip(nights[::4], ("2", "1.5", "0", "0.75", "2", "3")):
        calendar.describe_night(night.pk, "", weight=Decimal(weight))
    changes = {player: members.MemberChange(at % 20 == 19, f"Group {at % 4}") for at, player in enumerate(players)}
    members.set_members(season.pk, changes, "")
    for at, player in enumerate(players[::6]):
        adjusting.add_adjustment(season.pk, player, Decimal("-1.5"), "Late", "", nights[at % 24] if at % 2 else None)
dates = [datetime.date(2025, 1, day) for day in (3, 10, 17, 24)]
calendar.plan_nights(Season.objects.first(), dates, None, "")
"""


def write_seasons(folder, scale):
    """At scale 1: 60 players, half of them at each fortnightly night, and 7,200 results."""
    dice, names = Random(scale), [f"Player {number}" for number in range(60 * scale)]
    for season in range(SEASONS):
        path = folder / f"{2020 + season}.csv"
        with path.open("w", newline="") as file:
            sheet = csv.writer(file)
            sheet.writerow(["date", "sitting", "table", "player", "chips"])
            for night in range(NIGHTS):
                date = datetime.date(2020 + season, 1, 10) + datetime.timedelta(weeks=2 * night)
                present = dice.sample(names, len(names) // 2)
                for sitting in range(1, SITTINGS + 1):
                    dice.shuffle(present)
                    for at, name in enumerate(present):
                        if at % 5 == 0:
                            chips = dice.choices(range(5), [dice.random() for _seat in range(5)], k=46)
                        sheet.writerow([date, sitting, at // 5 + 1, name, chips.count(at % 5)])
        yield path
