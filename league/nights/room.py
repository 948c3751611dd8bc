"""Where a night stands. The console, the wall and the printouts all read it from here, in a fixed few queries."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F, Prefetch, Q, QuerySet

from engine.events import Leave
from league.models import Attendance, Club, Night, NightPlan, Participation, Player, Sitting, Table
from league.seasons.habit import club_habit
from tables.models import Match, Revision

_OF_A_MATCH = ("match__seats", "match__waiting", "match__kept")


class Place(NamedTuple):
    """One person in one seat."""

    player: Player
    table: Table
    seat: int
    gone: bool  # left the match, or handed the seat to a substitute
    going: bool = False  # leaves the match once a round has come in

    @property
    def in_play(self) -> bool:
        return not self.gone and self.table.match.occupied


class Room:
    def __init__(self, night: Night, only: Player | None = None) -> None:
        """With `only`, it reads no more than that player's own tables and attendance."""
        self.night = night
        self._tables, self._attendances = night.tables.all(), night.attendances.all()
        if only:
            seats = Participation.objects.filter(Q(player=only) | Q(substitute=only))
            self._tables = self._tables.filter(pk__in=seats.values("table"))
            self._attendances = self._attendances.filter(player=only)

    @cached_property
    def plan(self) -> NightPlan:
        return plan_of(self.night)

    @cached_property
    def tables(self) -> list[Table]:
        people = Prefetch("participations", Participation.objects.select_related("player", "substitute", "seat"))
        return list(self._tables.select_related("match").prefetch_related(*_OF_A_MATCH, people))

    @cached_property
    def unfinished(self) -> list[Table]:
        """Those whose result is not in."""
        return [table for table in self.tables if table.match.status == Match.Status.PLAYING]

    @cached_property
    def uncounted(self) -> list[Table]:
        """Those with no round entered, whose result may come as final counts."""
        return [table for table in self.unfinished if not table.match.dealt and not table.match.state.rounds_played]

    @cached_property
    def playing(self) -> list[Table]:
        """Those that people are sitting at."""
        return [table for table in self.unfinished if table.match.occupied]

    @cached_property
    def owed(self) -> list[Table]:
        """Those whose players have got up, with the sheet to come."""
        return [table for table in self.unfinished if not table.match.occupied]

    @property
    def sitting_number(self) -> int:
        """Of the latest sitting that has a table and was not taken back, or 0."""
        return next((table.sitting for table in reversed(self.tables) if not table.replaced), 0)

    @cached_property
    def current_tables(self) -> list[Table]:
        """The latest sitting's, and any earlier one that is still playing."""
        latest = [table for table in self.tables if table.sitting == self.sitting_number and not table.replaced]
        return [table for table in self.playing if table.sitting < self.sitting_number] + latest

    @cached_property
    def _sittings(self) -> dict[int | None, Sitting]:
        return {sitting.number: sitting for sitting in self.night.sittings.all()}

    @property
    def sitting(self) -> Sitting | None:
        """The latest sitting, unless its tables were all opened by hand."""
        return self._sittings.get(self.sitting_number)

    @property
    def draft(self) -> Sitting | None:
        return self._sittings.get(None)

    @property
    def has_one_sitting(self) -> bool:
        """No more are planned or played, so nothing need be numbered."""
        return self.plan.sittings == 1 and self.sitting_number + bool(self.draft) <= 1

    @property
    def has_clock(self) -> bool:
        """With no time limit the clock counts up, which a night of one sitting has no use for."""
        return bool(self.sitting and (self.sitting.minutes or not self.has_one_sitting))

    @cached_property
    def places(self) -> dict[Player, Place]:
        """The seat that each person is in, or else the last one they had."""
        # Of a table that was replayed, all that still matters is who went home from it.
        every = (place for table in self.tables for place in places_at(table))
        places = [place for place in every if not place.table.replaced or place.gone or place.going]
        return {place.player: place for place in sorted(places, key=lambda place: place.in_play)}

    @cached_property
    def seated(self) -> dict[Player, Place]:
        return {player: place for player, place in self.places.items() if place.in_play}

    @cached_property
    def attendances(self) -> dict[Player, Attendance]:
        return {each.player: each for each in self._attendances.select_related("player")}

    @cached_property
    def present(self) -> list[Player]:
        """Those to be seated next. Sitting down counts as checking in, and leaving a match as going home."""
        return by_name(player for player in {*self.attendances, *self.places} if self._is_here(player))

    @cached_property
    def _said_yes(self) -> list[Player]:
        """And are not here yet, in the order of their answers."""
        answers = [each for each in self.attendances.values() if each.coming and each.here is None]
        answers.sort(key=lambda each: (each.answered_at(), each.pk))
        return [each.player for each in answers if each.player not in self.places]

    @property
    def expected(self) -> list[Player]:
        """Those who said yes, and have a place."""
        return by_name(player for player in self._said_yes if player not in self.waiting_list)

    @cached_property
    def waiting_list(self) -> list[Player]:
        """Those who said yes after the night was full. They move up as others drop out."""
        capacity = self.plan.capacity
        return [] if capacity is None else self._said_yes[max(capacity - len(self.present), 0) :]

    @property
    def places_left(self) -> int | None:
        capacity = self.plan.capacity
        return None if capacity is None else max(capacity - len(self.present) - len(self._said_yes), 0)

    @property
    def declined(self) -> list[Player]:
        return by_name(
            player for player, each in self.attendances.items() if each.coming is False and each.here is None
        )

    @property
    def gone(self) -> list[Player]:
        came = {player for player, each in self.attendances.items() if each.here is not None}
        return by_name({*came, *self.places} - {*self.present})

    def _is_here(self, player: Player) -> bool:
        attendance, place = self.attendances.get(player) or Attendance(), self.places.get(player)
        if place and (place.gone or place.going) and attendance.back_from_id != place.table.pk:
            return False
        return bool(place) if attendance.here is None else attendance.here


def places_at(table: Table) -> Iterator[Place]:
    leavers, over = table.match.state.leavers, table.match.status != Match.Status.PLAYING
    leaving = {each.seat for each in table.match.waiting.all() if each.kind == Leave.kind}
    for each in table.participations.all():
        seat = each.seat.number
        gone, going = seat in leavers or (over and seat in leaving), seat in leaving
        yield Place(each.player, table, seat, gone or bool(each.substitute), going)
        if each.substitute:
            yield Place(each.substitute, table, seat, gone, going)


def by_name(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda player: (player.sort_key, player.key, player.tag))


def plan_of(night: Night) -> NightPlan:
    """A night that has none yet starts with the club's last one, unsaved, as far as that fits the club's habit."""
    if own := NightPlan.objects.filter(night=night).first():
        return own
    last = NightPlan.objects.filter(night__sittings__isnull=False).order_by("night__date").last() or NightPlan()
    plan = NightPlan(night=night, table_size=last.table_size, sittings=last.sittings, minutes=last.minutes)
    one_match = Club.current().one_match if last.pk else club_habit().one_match
    if one_match and last.sittings > 1:
        plan.sittings, plan.minutes = 1, 0
    elif one_match is False and last.sittings == 1:
        plan.sittings = NightPlan().sittings
    return plan


def touch(night: Night) -> None:
    """Let the screens that poll the night know. It must be locked."""
    if not NightPlan.objects.filter(night=night).update(version=F("version") + 1):
        plan_of(night).save()


def watch_night(night_id: int) -> Iterator[QuerySet[Any, Any]]:
    """Rows that differ whenever anything in the room does."""
    yield Revision.objects.values_list("token")
    yield Night.objects.filter(pk=night_id).values_list("status", "programme__version")
    yield Table.objects.filter(night=night_id).values_list("match", "match__version", "match__settled")
