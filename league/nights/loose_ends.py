"""What earlier nights still need from the organiser."""

from django.db.models import QuerySet

from league.models import Night, Table
from league.seasons.current import club_today


def nights_with_nothing_entered() -> QuerySet[Night]:
    """They were planned, and their day has passed. The latest comes first."""
    return Night.objects.filter(status=Night.Status.OPEN, season__closed=False, date__lt=club_today(), tables=None)


def tables_with_undecided_reports() -> QuerySet[Table]:
    """A phone sent something that the match couldn't take, as when its night had been closed."""
    return Table.objects.filter(match__kept__isnull=False).select_related("night", "match").distinct()
