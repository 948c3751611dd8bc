"""The club that the model test lives in, and how an action joins it.

An action is a function of a `Club` in a module of `actions/`, marked `@action`. It picks what to act on with the club's
dice, and calls the product's writing functions through `club.attempt`, which holds the law that a refusal changes
nothing. Where there is nothing to pick, it simply ends. An action may also assert a law of its own, by comparing what
`club.would` show along two roads. A writing function that no action can reach goes in its module's `EXCUSED`.
"""

import datetime
from collections import Counter
from contextlib import contextmanager
from random import Random

from django.db import connection, transaction
from django.test import Client

from engine.errors import Refusal
from league.models import Night, Player, Season, Table, Tournament
from league.nights.room import Room
from league.standings.rows import season_standings
from league.standings.titles import champions
from league.tournaments.room import TournamentRoom
from tables.models import Match
from tests.club import settle

BY = "ann"
TODAY = datetime.date(2026, 10, 2)
ACTIONS = {}
DONE = Counter()  # how often each ran to its end


def action(function):
    ACTIONS[function.__name__] = function
    return function


class Skip(Exception):
    """There is nothing to act on, or the product has said no."""


class Club:
    def __init__(self):
        self.dice, self.client, self.names_given, self.night_id = Random(0), Client(), 0, None

    def attempt(self, write, *arguments, **options):
        before = _everything_stored()
        try:
            return write(*arguments, **options)
        except Refusal as refusal:
            assert str(refusal), "a refusal with no words"
            assert _everything_stored() == before, f"{write.__name__} refused ({refusal}), yet changed something"
            raise Skip from refusal
        finally:
            settle()

    def would(self, road, seen=None):
        """What would be seen after `road()`, which is then taken back. The dice are left as they were."""
        with self.aside():
            road()
            return (seen or self.shown)()

    @contextmanager
    def aside(self):
        state, night_id, names_given = self.dice.getstate(), self.night_id, self.names_given
        try:
            with transaction.atomic():
                yield
                transaction.set_rollback(True)
        finally:
            self.dice.setstate(state)
            self.night_id, self.names_given = night_id, names_given

    def shown(self):
        """The results, by name, as people are shown them."""
        settle()
        names = {player.pk: player.label for player in Player.objects.all()}
        cups = [TournamentRoom.of(each.night) for each in Tournament.objects.order_by("night__date", "pk")]
        return {
            "standings": {season.name: rows for season in Season.objects.all() if (rows := standings(season))},
            "champions": sorted(row.player for season in Season.objects.all() for row in champions(season)),
            "orders": [{names[who]: rank for who, rank in cup.progress.order.items()} for cup in cups],
            "upsets": [[sorted(names[who] for who in ids) for ids in each[1:3]] for cup in cups for each in cup.upsets],
        }

    # Things to act on

    def pick(self, things):
        if not (things := list(things)):
            raise Skip
        return self.dice.choice(things)

    def some(self, things, least, most):
        if len(things := list(things)) < least:
            raise Skip
        return self.dice.sample(things, self.dice.randint(least, min(most, len(things))))

    def chance(self, share=0.5):
        return self.dice.random() < share

    def new_name(self):
        self.names_given += 1
        return f"{chr(ord('A') + self.names_given % 26)}player {self.names_given}"

    @property
    def tonight(self):
        return Night.objects.filter(pk=self.night_id).first() or self.pick([])

    @property
    def season(self):
        return self.tonight.season

    @property
    def room(self):
        return Room(self.tonight)

    @property
    def cup(self):
        return TournamentRoom.find(self.room) or self.pick([])

    def night(self):
        return self.tonight if self.chance(0.7) else self.pick(Night.objects.all())

    def player(self):
        return self.pick(Player.objects.all())

    def bystander(self):
        return self.pick(player for player in Player.objects.all() if player not in self.room.places)

    def table(self, **wanted):
        """Most often one of tonight's."""
        tables = Table.objects.filter(match__dealt=False, **wanted).select_related("match")
        return self.pick((self.chance(0.7) and tables.filter(night=self.night_id)) or tables)

    def playing(self):
        return self.table(match__status=Match.Status.PLAYING)

    def finished(self):
        return self.table(match__status=Match.Status.FINISHED)

    def seat(self, table):
        return self.dice.randrange(table.match.state.seats)

    def split(self, chips, ways):
        """So coarsely that ties are common."""
        step = max(chips // (2 * ways), 1)
        shares = Counter(self.dice.randrange(ways) for _share in range(chips // step))
        return tuple(shares[way] * step + (chips % step if way == 0 else 0) for way in range(ways))


def standings(season):
    return sorted(row[:7] for row in season_standings(season))


def _everything_stored():
    with connection.cursor() as cursor:
        ours = [name for name in connection.introspection.table_names(cursor) if name.startswith(("league", "tables"))]
        return {name: sorted(map(repr, cursor.execute(f'SELECT * FROM "{name}"').fetchall())) for name in ours}
