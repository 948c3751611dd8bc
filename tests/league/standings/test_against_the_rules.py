"""The standings beside a plain restatement of docs/points.md, in seasons with everything in use."""

import datetime
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from league.models import Season
from league.seasons.adjusting import add_adjustment
from league.seasons.calendar import describe_night
from league.seasons.members import MemberChange, set_members
from league.sheets.exporting import export_file
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.standings.groups import group_rows, rank_groups
from league.standings.points import two_decimals
from league.standings.rows import night_standings, season_scope, standings_of, tally_of
from tests.club import players

pytestmark = pytest.mark.django_db

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Գոռ", "欧阳", "Never Played"]
DATES = [datetime.date(2026, 1, day) for day in (2, 9, 16, 23, 30)]


class Plain:
    """A random season, stored in the club, and what the rules say of it."""

    def __init__(self, seed):
        dice = Random(seed)
        self.matches = [
            (date, sitting, {name: dice.choice([0, 5, 8, 10]) for name in dice.sample(NAMES[:-1], dice.randint(3, 6))})
            for date in DATES
            for sitting in range(1, dice.randint(2, 3))
        ]
        self.scoring = {
            "scheme": Season.Scheme.values[seed % 3],
            "place_points": ["7.5", "5", "1"],
            "attendance_points": dice.choice([0, Decimal("1.5")]),
            "best_nights": dice.choice([None, 1, 2, 3]),
            "group_best": dice.choice([None, 1, 2]),
        }
        self.weights = {date: Decimal(dice.choice(["1", "1", "0", "2", "0.33", "10"])) for date in DATES}
        self.guests = dice.sample(NAMES, dice.randint(0, 2))
        self.groups = {name: dice.choice(["", "Red", 'Blue, "B"']) for name in NAMES}
        self.adjustments = [
            (dice.choice(NAMES), Decimal(dice.choice(["-5", "2.5", "0.01", "10"])), dice.choice([None, None, *DATES]))
            for _each in range(dice.choice([0, 3, 20]))
        ]
        self.season = self.store()

    def store(self):
        rows = [f"{date},{at},1,{name},{chips}" for date, at, table in self.matches for name, chips in table.items()]
        sheet = "\n".join(["date,sitting,table,player,chips", *rows]).encode()
        season = import_results(read_file(sheet, None), "Made up", "ann")[0]
        Season.objects.update(**self.scoring)
        nights, who = {each.date: each for each in season.nights.all()}, dict(zip(NAMES, players(*NAMES), strict=True))
        for date, weight in self.weights.items():
            describe_night(nights[date].pk, "ann", weight=weight)
        set_members(season.pk, {who[n]: MemberChange(n in self.guests, self.groups[n]) for n in NAMES}, "ann")
        for name, points, date in self.adjustments:
            add_adjustment(season.pk, who[name], points, 'Said "no"; twice', "ann", nights.get(date))
        return Season.objects.get()

    def match(self, name, table):
        """Points, wins, chips and matches."""
        above = sum(chips > table[name] for chips in table.values())
        level = sum(chips == table[name] for chips in table.values())
        by_place = [*map(Fraction, self.scoring["place_points"]), *[0] * 8]
        points = {
            "opponents_beaten": 10 * (len(table) - above - level + Fraction(level - 1, 2)) / (len(table) - 1),
            "by_place": Fraction(sum(by_place[above : above + level]), level),
            "net_chips": Fraction(table[name] - 10),
        }
        return points[self.scoring["scheme"]], above == 0, table[name] - 10, 1

    def night(self, name, date):
        own = [self.match(name, table) for day, _sitting, table in self.matches if day == date and name in table]
        points, *rest = added(own)
        return (points * Fraction(self.weights[date] or 1), *rest) if own else None

    def totals(self, until=DATES[-1]):
        totals = {}
        for name in set(NAMES) - set(self.guests):
            nights = [own for date in DATES if date <= until and self.weights[date] and (own := self.night(name, date))]
            adjusted = [
                Fraction(p) for who, p, date in self.adjustments if who == name and (date or DATES[-1]) <= until
            ]
            kept = sorted(nights, key=lambda night: night[:3], reverse=True)[: self.scoring["best_nights"]]
            extra = sum(adjusted) + len(nights) * Fraction(self.scoring["attendance_points"])
            if nights or adjusted:
                totals[name] = added([*kept, (extra, 0, 0, 0)])
        return totals

    def night_totals(self, date):
        totals = {}
        for name in NAMES:
            own = [(Fraction(p), 0, 0, 0) for who, p, day in self.adjustments if (who, day) == (name, date)]
            if played := self.night(name, date):
                own += [played, (Fraction(self.scoring["attendance_points"]) * bool(self.weights[date]), 0, 0, 0)]
            if own:
                totals[name] = added(own)
        return totals


def added(figures):
    return tuple(sum(each[at] for each in figures) for at in range(4))


def ranked(totals):
    return {
        name: (1 + sum(other[:3] > own[:3] for other in totals.values()), two_decimals(own[0]), *own[1:])
        for name, own in totals.items()
    }


def shown(rows):
    assert [row.rank for row in rows] == sorted(row.rank for row in rows)
    return {row.player: (row.rank, row.points, row.wins, row.net_chips, row.matches) for row in rows}


@pytest.mark.parametrize("seed", range(30))
def test_every_table_is_what_the_rules_say(seed):
    plain = Plain(seed)
    scope, totals = season_scope(plain.season), plain.totals()
    standings = standings_of(scope)
    assert shown(standings.rows) == ranked(totals)
    assert standings_of(season_scope(plain.season, DATES[-1])).rows == standings.rows
    for row in standings.rows:
        assert tally_of(scope, row.player_id).merit.points == totals[row.player][0]
    for night in plain.season.nights.all():
        assert shown(night_standings(night)) == ranked(plain.night_totals(night.date))
        assert shown(standings_of(season_scope(plain.season, night.date)).rows) == ranked(plain.totals(night.date))

    last = max(date for date in DATES if plain.weights[date])
    before, sums = plain.totals(last - datetime.timedelta(1)), {}
    for group in set(plain.groups.values()) - {""}:
        now, then = ({n: own for n, own in each.items() if plain.groups[n] == group} for each in (totals, before))
        rows = group_rows(standings, group)
        assert shown(rows) == ranked(now)
        assert [r.movement for r in rows] == [
            ranked(then)[r.player][0] - r.rank if r.player in then else None for r in rows
        ]
        sums[group] = sum(sorted((own[0] for own in now.values()), reverse=True)[: plain.season.group_best])
    assert {each.group: (each.rank, each.points) for each in rank_groups(standings, plain.season.group_best)} == {
        group: (1 + sum(other > own for other in sums.values()), two_decimals(own)) for group, own in sums.items()
    }


@pytest.mark.parametrize("seed", range(6))
def test_an_exported_season_imports_back_to_the_same_standings(seed):
    season = Plain(seed).season
    expected = standings_of(season_scope(season))
    for what, extension in (("results", "csv"), ("results", "xlsx"), ("matches", "jsonl")):
        exported = export_file(season, what, extension)
        for _twice in range(2):
            again = import_results(read_file(exported, None), extension, "ann")[0]
        found = standings_of(season_scope(Season.objects.get(pk=again.pk)))
        assert (found.rows, found.groups, again.group_best) == (expected.rows, expected.groups, season.group_best)
