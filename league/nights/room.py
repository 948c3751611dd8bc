"""Where a night stands. The console, the wall and the printouts all read it from here, in a fixed few queries."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F, Prefetch, Q, QuerySet

from league.models import Attendance, Night, Participation, Player, Programme, Sitting, Table
from tables.models import Match, Revision


class Place(NamedTuple):
    """One person in one seat."""

    player: Player
    table: Table
    seat: int
    gone: bool  # left the match, or handed the seat to a substitute

    @property
    def in_play(self) -> bool:
        return not self.gone and self.table.match.status == Match.Status.PLAYING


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
    def programme(self) -> Programme:
        return programme_of(self.night)

    @cached_property
    def tables(self) -> list[Table]:
        people = Prefetch("participations", Participation.objects.select_related("player", "substitute", "seat"))
        return list(self._tables.select_related("match").prefetch_related("match__seats", people))

    @cached_property
    def playing(self) -> list[Table]:
        return [table for table in self.tables if table.match.status == Match.Status.PLAYING]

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

    @cached_property
    def places(self) -> dict[Player, Place]:
        """The seat that each person is in, or else the last one they had."""
        places = [place for table in self.tables if not table.replaced for place in places_at(table)]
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

    @property
    def expected(self) -> list[Player]:
        said_yes = (player for player, each in self.attendances.items() if each.coming and each.here is None)
        return by_name(player for player in said_yes if player not in self.places)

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
        if place and place.gone and attendance.back_from_id != place.table.pk:
            return False
        return bool(place) if attendance.here is None else attendance.here


def places_at(table: Table) -> Iterator[Place]:
    leavers = table.match.state.leavers
    for each in table.participations.all():
        seat = each.seat.number
        yield Place(each.player, table, seat, gone=seat in leavers or bool(each.substitute))
        if each.substitute:
            yield Place(each.substitute, table, seat, gone=seat in leavers)


def by_name(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda player: (player.key, player.tag))


def programme_of(night: Night) -> Programme:
    """A night that has none yet starts with the club's last one, unsaved."""
    if own := Programme.objects.filter(night=night).first():
        return own
    last = Programme.objects.filter(night__sittings__isnull=False).order_by("night__date").last() or Programme()
    return Programme(night=night, table_size=last.table_size, sittings=last.sittings, minutes=last.minutes)


def touch(night: Night) -> None:
    """Let the screens that poll the night know. It must be locked."""
    if not Programme.objects.filter(night=night).update(version=F("version") + 1):
        programme_of(night).save()


def watch_night(night_id: int) -> Iterator[QuerySet[Any, Any]]:
    """Rows that differ whenever anything in the room does."""
    yield Revision.objects.values_list("token")
    yield Night.objects.filter(pk=night_id).values_list("status", "programme__version")
    yield Table.objects.filter(night=night_id).values_list("match", "match__version", "match__settled")
