"""Who came to which night: they were checked in, or sat at a table, in person or as a substitute."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from league.models import Attendance, Night, Participation


def who_came(nights: QuerySet[Night], players: Collection[int] | None = None) -> set[tuple[int, int]]:
    """Pairs of a night and a player, in one query. Nobody came to a cancelled night."""
    held = nights.exclude(status=Night.Status.CANCELLED).order_by().values("pk")
    at_the_door = Attendance.objects.filter(night__in=held, here__isnull=False)
    seats = Participation.objects.filter(table__night__in=held)
    # A substitute may have a tournament's seat for the whole of a later evening, while its owner is at home.
    in_person = seats.filter(Q(substitute=None) | Q(table__night__continuation=None))
    stood_in = seats.exclude(substitute=None)
    if players is not None:
        at_the_door, in_person = at_the_door.filter(player__in=players), in_person.filter(player__in=players)
        stood_in = stood_in.filter(substitute__in=players)
    return set(
        at_the_door.values_list("night", "player").union(
            in_person.values_list("table__night", "player"), stood_in.values_list("table__night", "substitute")
        )
    )


def came_to(night: Night) -> set[int]:
    return {player for _night, player in who_came(Night.objects.filter(pk=night.pk))}


def has_begun(night: Night) -> bool:
    """Whether anyone has come to it, even if it has been cancelled since."""
    return (
        night.attendances.filter(here__isnull=False).exists()
        or Participation.objects.filter(table__night=night).exists()
    )
