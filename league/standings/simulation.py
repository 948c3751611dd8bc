"""Playing the rest of a season many times over, all at once in NumPy. `odds` says what is to be played.

Skill is equal, so a sitting is a shuffle: those who came are dealt round the tables, and each table takes its points
from a stock of made-up matches that the season's own scheme has scored. Arrays have a row for each playing of the
season, and a column for each player.
"""

import datetime
from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from engine.rules import MAX_SEATS, MIN_SEATS
from league.standings.points import Finish, NightKey, Outcome, Scheme, Scoring, score_match
from league.standings.ranking import Merit
from league.standings.title_race import Coming, CupSoFar, TitleRace

_Floats = NDArray[np.float64]
_Flags = NDArray[np.bool_]

_MOST_PLAYINGS, _FEWEST_PLAYINGS = 4000, 100
_BUDGET = 10_000_000  # seats in all playings together, which take about a second
_STOCK = 128  # matches of each table size
_FEWEST_NETS = 30  # that say how widely this club's chips spread
# A merit is one float, in which wins and then chips are too small to outweigh any difference in what comes before.
_WIN, _CHIP, _LEVEL = 1e-6, 1e-10, 3e-11


def title_shares(race: TitleRace) -> dict[int, float]:
    """The share of the playings that each player won. Joint champions split one."""
    seats = len(race.players) * sum(len(night.sittings) for night in race.coming)
    season = _Playings(race, min(max(_BUDGET // max(seats, 1), _FEWEST_PLAYINGS), _MOST_PLAYINGS))
    won = None
    for night in race.coming:
        if night.decides_title:
            won = season.play_off(night)
        season.play(night)
    if won is None:
        merits = season.merits()
        won = merits >= merits.max(axis=1, keepdims=True) - _LEVEL
    shares = (won / won.sum(axis=1, keepdims=True)).mean(axis=0)
    return dict(zip(race.players, shares.tolist(), strict=True))


def _as_float(merit: Merit) -> float:
    return float(merit.points) + merit.wins * _WIN + merit.net_chips * _CHIP


class _Playings:
    def __init__(self, race: TitleRace, count: int) -> None:
        self.race, self.scoring, self.players = race, race.scoring, race.players
        self.random, self.shape = np.random.default_rng(0), (count, len(self.players))
        self.stock = _stock(self.scoring, race.nets, race.chips, self.random)
        self.ranked = np.isin(self.players, race.contenders)

        came = np.array([race.attended.get(player, 0) for player in self.players])
        self.habit = self.random.beta(*_habits(came, race.held), self.shape)

        # `kept` has the best nights so far, where only some count; -inf stands for one not played yet.
        own = [[_as_float(merit) for merit in race.nights_over(player)] for player in self.players]
        best = self.scoring.best_nights or 0
        best = best if best < max(map(len, own), default=0) + len(race.coming) else 0
        top = [(sorted(nights, reverse=True) + [-np.inf] * best)[:best] for nights in own]
        self.kept = np.tile(np.array(top).reshape(len(own), best), (count, 1, 1))
        fixed = [float(race.extra_points(player)) for player in self.players]
        self.total = np.tile(np.array(fixed) + (0 if best else np.array([sum(each) for each in own])), (count, 1))

    def merits(self) -> _Floats:
        merits = self.total + np.where(np.isinf(self.kept), 0, self.kept).sum(axis=2)
        return np.where(self.ranked, merits, -np.inf)

    def play(self, night: Coming) -> None:
        if not night.weight:
            return
        so_far = [self.race.so_far(player, night) for player in self.players]
        played = np.tile(np.array([merit is not None for merit in so_far]), (self.shape[0], 1))
        merit = np.tile(np.array([_as_float(merit) if merit else 0.0 for merit in so_far]), (self.shape[0], 1))
        came = self.random.random(self.shape) < self.habit
        attended = played.copy()
        for field in night.sittings:
            seated = came if field is None else self._only(field)
            contending = seated = seated & (seated.sum(axis=1, keepdims=True) >= MIN_SEATS)
            if night.cup:
                contending = self._contending(night.cup, seated)
                seated = contending | self._only({*night.cup.order})
            points, tie_breaks = (
                self._tournament(seated, contending, night.cup) if night.tournament else self._sitting(seated)
            )
            merit += seated * (points * float(night.weight) + tie_breaks)
            played, attended = played | seated, attended | contending
        self.total += attended * float(self.scoring.attendance)
        if self.kept.shape[2]:
            worst = self.kept.argmin(axis=2)[..., None]
            new = np.maximum(np.take_along_axis(self.kept, worst, 2), np.where(played, merit, -np.inf)[..., None])
            np.put_along_axis(self.kept, worst, new, 2)
        else:
            self.total += merit

    def play_off(self, night: Coming) -> _Flags:
        """Anyone who is still in it is as likely to win it as anyone else."""
        field = night.sittings[0]
        entered = self.random.random(self.shape) < self.habit if field is None else self._only(field)
        entered = (self._contending(night.cup, entered) if night.cup else entered) & self.ranked
        entered = entered | (~entered.any(axis=1, keepdims=True) & self.ranked)
        if night.seats and field is None and not night.cup:
            merits = np.where(entered, self.merits(), -np.inf)
            entered &= merits >= np.sort(merits, axis=1)[:, -min(night.seats, self.shape[1]), None]
        return entered

    def _contending(self, cup: CupSoFar, here: _Flags) -> _Flags:
        """Those who can still win it. At a cut, the next in order take the seats of those who are not here."""
        if cup.still_in is None:
            return here | self._only({*cup.order})
        here = here & self._only(cup.still_in)
        best_first = np.argsort(self._places_in(cup))
        seats_taken = np.empty(self.shape, np.intp)
        seats_taken[:, best_first] = here[:, best_first].cumsum(axis=1)
        return here & (seats_taken <= (cup.seats or self.shape[1]))

    def _places_in(self, cup: CupSoFar) -> NDArray[np.intp]:
        places = {player: place for place, player in enumerate(cup.order)}
        return np.array([places.get(player, len(places)) for player in self.players])

    def _only(self, field: Set[int]) -> _Flags:
        return np.tile(np.array([player in field for player in self.players]), (self.shape[0], 1))

    def _shuffled(self, seated: _Flags, luck: _Floats | None = None) -> NDArray[np.intp]:
        """A place from 0, in a random order or that of `luck`, which is below 1. Those not seated come last."""
        order = np.argsort((self.random.random(self.shape, np.float32) if luck is None else luck) - seated, axis=1)
        places = np.empty_like(order)
        np.put_along_axis(places, order, np.arange(self.shape[1]), 1)
        return np.where(seated, places, 0)

    def _sitting(self, seated: _Flags) -> tuple[_Floats, _Floats]:
        people = np.maximum(seated.sum(axis=1, keepdims=True), MIN_SEATS)
        tables = np.minimum(-(-people // self.race.table_size), people // MIN_SEATS)
        seat, table = np.divmod(self._shuffled(seated), tables)
        size = people // tables + (table < people % tables)
        match = np.take_along_axis(self.random.integers(_STOCK, size=(self.shape[0], tables.max())), table, 1)
        return self.stock[0][size, match, seat], self.stock[1][size, match, seat]

    def _tournament(self, seated: _Flags, contending: _Flags, cup: CupSoFar | None) -> tuple[_Floats, _Floats]:
        """One match of everyone. Those who are out of it keep their order, below those who are not."""
        if self.scoring.scheme == Scheme.NET_CHIPS:
            return self._sitting(seated)
        out = 0.5 + self._places_in(cup) / (2 * len(cup.order) + 2) if cup else 0.5
        luck = np.where(contending, self.random.random(self.shape) / 2, out)
        below_first, opponents = self._shuffled(seated, luck), np.maximum(seated.sum(axis=1, keepdims=True) - 1, 1)
        if self.scoring.scheme == Scheme.BY_PLACE:
            points = np.array([*map(float, self.scoring.place_points), *[0.0] * self.shape[1]])[below_first]
        else:
            points = 10 * (1 - below_first / opponents)
        return points, (below_first == 0) * _WIN


def _habits(came: NDArray[np.intp], held: int) -> tuple[_Floats, _Floats]:
    """How often each really comes is uncertain: a beta distribution, of nights there and nights missed.

    Each also gets some nights at the club's mean, and the more so the less its members differ by more than chance.
    """
    mean = (came.sum() + 1) / (len(came) * held + 2)
    beyond_chance = (came.var() / (held * mean * (1 - mean)) - 1) / (held - 1) if held > 1 else 0
    nights = 1 / np.clip(beyond_chance, 0.1, 0.5) - 1  # from 1 to 9
    return came + nights * mean, held - came + nights * (1 - mean)


def _stock(scoring: Scoring, nets: Sequence[int], chips: int, random: np.random.Generator) -> _Floats:
    """Points, and tie-breaks, by table size, match and seat. Chips spread, and so places tie, as they have so far."""
    stock = np.zeros((2, MAX_SEATS + 1, _STOCK, MAX_SEATS))
    pool = np.array(nets) if len(nets) >= _FEWEST_NETS else random.normal(0, 0.8 * chips, 1000).round()
    for size in range(MIN_SEATS, MAX_SEATS + 1):
        drawn = random.choice(pool, (_STOCK, size))
        places = 1 + (drawn[:, None, :] > drawn[:, :, None]).sum(axis=2)
        # One player's gain is another's loss. Making that so narrows the spread, which the root restores.
        gains = (drawn - drawn.mean(axis=1, keepdims=True)) * (size / (size - 1)) ** 0.5 + pool.mean()
        for match, (own_places, own_gains) in enumerate(zip(places.tolist(), gains.round().tolist(), strict=True)):
            finishes = [Finish(seat, own_places[seat], int(own_gains[seat])) for seat in range(size)]
            scores = score_match(Outcome(0, NightKey(datetime.date.min, 0), 1, 1, finishes), scoring)
            stock[0, size, match, :size] = [float(score.points) for score in scores]
            stock[1, size, match, :size] = [(score.place == 1) * _WIN + (score.net or 0) * _CHIP for score in scores]
    return stock
