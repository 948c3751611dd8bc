"""A tournament for those who follow it: a player's own page, and the night's public page."""

from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from league.formats import Kind
from league.models import Night, Player, Table, Tournament
from league.models.stage import Name, sitting_name
from league.nights.room import Room
from league.pages.tournaments.bracket import Column, bracket, level_heading, podium
from league.standings.outcomes import until_results_change
from league.standings.stages import Progress
from league.tournaments.room import TournamentRoom
from tables.models import Revision


class _View(NamedTuple):
    progress: Progress
    bracket: list[Column]
    podium: dict[str, object] | None


def tournament_version() -> Subquery:
    """For the page's poll: it moves with each result, but only while a tournament is being played."""
    # Not a join: after an import, PostgreSQL would go through every table for every night, until it next analyses them.
    a_table = Subquery(Table.objects.filter(night=OuterRef("night")).order_by().values("pk")[:1])
    running = Tournament.objects.alias(table=a_table).filter(night__status=Night.Status.OPEN, table__isnull=False)
    return Subquery(running.annotate(token=Subquery(Revision.objects.values("token")[:1])).values("token")[:1])


def personal_context(night: Night, player: Player) -> dict[str, Any]:
    view = _view(night.pk, get_language())
    if not view or not view.progress.tables:
        return {}
    last = view.progress.tables[-1]
    now = sitting_name(last.name, last.step)
    if last.name == Name.LEVEL:
        now = level_heading(last.step, last.state.rules.ante)
    standing = _standing(view, player.pk)
    return {"tournament": {"now": now, "standing": standing, "bracket": view.bracket, "podium": view.podium}}


def public_context(night: Night) -> dict[str, Any]:
    view = _view(night.pk, get_language())
    return {"tournament": {"bracket": view.bracket, "podium": view.podium}} if view else {}


@until_results_change
def _view(night_id: int, language: str | None) -> _View | None:
    """Every phone in the hall asks for this at each result, so it is drawn up once."""
    if not (cup := TournamentRoom.find(Room(Night.objects.get(pk=night_id)))):
        return None
    return _View(cup.progress, bracket(cup), podium(cup) if cup.progress.finished else None)


def _standing(view: _View, player: int) -> str:
    """Nothing for someone who is not in it, or has no result yet."""
    progress = view.progress
    if player not in progress.order:
        return ""
    index = progress.tables[-1].stage
    column, kind = view.bracket[index], progress.format.stages[index].kind
    values = {"rank": progress.order[player], "players": len(progress.order), "through": column.through}
    if progress.finished and progress.order[player] == 1:
        return _("You have won!")
    if progress.finished:
        return _("You finished in place %(rank)s of %(players)s.") % values
    if kind == Kind.QUALIFYING and player in progress.seated_in(index) - progress.merits(index).keys():
        return ""
    if player not in progress.merits(index) or (kind == Kind.FREEZE_OUT and player not in progress.stacks):
        return _("You are out, in place %(rank)s of %(players)s.") % values
    if kind == Kind.FREEZE_OUT:
        left = len(progress.stacks)
        return ngettext(
            "You are in place %(rank)s, with %(left)s player left.",
            "You are in place %(rank)s, with %(left)s players left.",
            left,
        ) % (values | {"left": left})
    if column.through:
        return (
            ngettext(
                "You are in place %(rank)s; %(through)s goes through.",
                "You are in place %(rank)s; %(through)s go through.",
                column.through,
            )
            % values
        )
    ranked = kind == Kind.QUALIFYING and any(table.counts for table in progress.tables_of(index))
    return _("You are in place %(rank)s of %(players)s.") % values if ranked else ""
