"""Where a player stands in tonight's tournament, for their own page."""

from typing import Any

from django.db.models import Subquery

from league.models import Night, Player, Tournament
from tables.models import Revision


def tournament_version() -> Subquery:
    """For the page's poll: it moves with each result, but only while a tournament is being played."""
    running = Tournament.objects.filter(night__status=Night.Status.OPEN, night__tables__isnull=False)
    return Subquery(running.annotate(token=Subquery(Revision.objects.values("token")[:1])).values("token")[:1])


def personal_context(night: Night, player: Player) -> dict[str, Any]:
    return {}
