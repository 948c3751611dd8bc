"""Random seasons, written as a club might write them in each shape."""

import datetime
from collections import Counter
from typing import NamedTuple

from league.sheets.writing import csv_file, xlsx_file

PLAIN = ["Ines Varga", "Olaf Brandt", "Petra Quill", "Zoë", "Li Wei", "Анна Ким", "Անի", "May", "June", "I", "O", "N"]
# Words that the reader knows as headings, or as the labels of totals.
AWKWARD = [
    *("Chip", "P", "Count", "Day", "Net", "Rank", "Place", "Name", "Who", "Bot", "Gain", "Stack", "Final", "First"),
    *(
        "Pot",
        "Left",
        "Dealer",
        "Winner",
        "Host",
        "Total",
        "Sum",
        "Round",
        "Heat",
        "Leg",
        "Match",
        "Tab",
        "Night",
        "Date",
    ),
    *("Score", "Player", "Chip Taylor", "Doris Day", "Имя", "Место", "Օր"),
]
GIVEN, FAMILY = ["Alice", "Dora", "Chip", "Bob", "May", "Count"], ["Brown", "Day", "Place", "Green"]
DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%y-%m-%d", "%Y-%m-%d 21:30", None]
SEAT_LABELS = [
    ["North", "East", "South", "West", "Door", "Bar"],
    ["N", "E", "S", "W", "A", "B"],
    [f"Player {number}" for number in range(1, 7)],
]


class Played(NamedTuple):
    date: datetime.date
    game: int
    chips: dict[str, int]

    def shown(self, result):
        counts = self.chips.values()
        places = {name: 1 + sum(other > own for other in counts) for name, own in self.chips.items()}
        return {"chips": self.chips, "net": {name: own - 10 for name, own in self.chips.items()}, "place": places}[
            result
        ]


def random_sheet(dice, shape, awkward=AWKWARD):
    """The file, and the tables that it holds, each as its date and everyone's chips or place."""
    if shape is two_names:
        names = dice.sample([f"{given} {family}" for given in GIVEN for family in FAMILY], dice.randint(3, 9))
    else:
        names = dice.sample(PLAIN, dice.randint(2, 6)) + dice.sample(awkward, dice.randint(1, 2))
    dice.shuffle(names)
    season, result = _season(dice, names), dice.choice(["chips", "chips", "net", "place"])
    pattern = dice.choice(DATE_FORMATS)
    rows = shape(dice, season, result, lambda date: date.strftime(pattern) if pattern else date)
    if dice.random() < 0.2:
        rows = [["Club results"], [], *rows]
    tables = Counter(
        (table.date, frozenset(table.shown("place" if result == "place" else "chips").items())) for table in season
    )
    return (xlsx_file if dice.random() < 0.15 else csv_file)(rows), tables


def tables_of(found):
    return Counter(
        (table.date, frozenset((s.name, place if s.chips is None else s.chips) for place, s in table.by_place))
        for table in found.tables
    )


def _season(dice, names):
    first, on_horses = datetime.date(2025, 1, 1) + datetime.timedelta(dice.randrange(300)), dice.choice([0, 3, 8])
    season = []
    for week in range(dice.choice([1, 2, 3, 6, 12])):
        for game in range(1, dice.choice([1, 1, 2, 3]) + 1):
            seated = dice.sample(names, dice.randint(3, min(6, len(names))))
            luck = [dice.random() + 0.05 for _name in seated]
            won = dice.choices(seated, luck, k=10 * len(seated) - dice.randint(0, on_horses))
            season.append(Played(first + datetime.timedelta(weeks=week), game, {n: won.count(n) for n in seated}))
    return season


def _heading(dice, result):
    known = {"chips": ["chips", "Final count", "Фишки", "Score"], "net": ["net", "+/-"], "place": ["Place", "Տեղ"]}
    return dice.choice([*known[result], "Zz"])


def long(dice, season, result, written):
    header = [dice.choice(words) for words in (["date", "Дата", "Week of"], ["game", "Zy"], ["player", "Игрок", "Zx"])]
    extra = dice.random() < 0.4
    rows = [[*header, _heading(dice, result), *["Rounds played"] * extra]]
    for table in season:
        rows += [[written(table.date), table.game, *seat, *[10] * extra] for seat in table.shown(result).items()]
    return rows


def two_names(dice, season, result, written):
    names = dice.choice([["Forename", "Surname"], ["Name", "Last name"], ["Имя", "Фамилия"], ["Zx", "Zy"]])
    rows = [["Date", "Game", *names, _heading(dice, result)]]
    for table in season:
        rows += [[written(table.date), table.game, *name.split(), n] for name, n in table.shown(result).items()]
    return rows


def wide(dice, season, result, written):
    names = list(dict.fromkeys(name for table in season for name in table.chips))
    extras = {
        "game": lambda table: table.game,
        "Rounds played": lambda table: 10,
        "Left on horses": lambda table: 10 * len(table.chips) - sum(table.chips.values()),
        "Table total": lambda table: sum(table.shown(result).values()),
        "Players": lambda table: len(table.chips),
    }
    extras = {heading: value for heading, value in extras.items() if dice.random() < 0.3}
    return [
        ["date", *extras, *names],
        *(
            [written(table.date), *(value(table) for value in extras.values()), *map(table.shown(result).get, names)]
            for table in season
        ),
    ]


def across(dice, season, result, written):
    names = list(dict.fromkeys(name for table in season for name in table.chips))
    totals = dice.random() < 0.4
    rows = [[dice.choice(["Player", None, "Zx"]), *(written(table.date) for table in season), *["Total"] * totals]]
    for name in names:
        own = [table.shown(result).get(name) for table in season]
        rows.append([name, *own, *[sum(filter(None, own))] * totals])
    return rows


def seats(dice, season, result, written):
    labels = dice.choice(SEAT_LABELS)[: max(len(table.chips) for table in season)]
    pattern, word = dice.choice(["{0} {1}", "{1}-{0}"]), _heading(dice, result)
    order = dice.sample(range(len(labels)), len(labels))
    rows = [["date", *labels, *(pattern.format(labels[at], word) for at in order)]]
    for table in season:
        taken = [*table.shown(result).items(), *[(None, None)] * (len(labels) - len(table.chips))]
        rows.append([written(table.date), *(name for name, _number in taken), *(taken[at][1] for at in order)])
    return rows


SHAPES = [long, two_names, wide, across, seats]
