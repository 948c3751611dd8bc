"""Five years of made-up results, as a sheet for each season."""

import csv
import datetime
from random import Random

SEASONS, NIGHTS, SITTINGS = 5, 24, 2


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
