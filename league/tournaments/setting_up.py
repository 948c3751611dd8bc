"""Giving a night a format, changing it, and taking it away."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.formats import Format
from league.locks import lock_open_night, lock_season_of
from league.models import Night, Table, Tournament
from league.tournaments.evenings import discard_drafts
from league.tournaments.room import TournamentRoom
from tables.facts import fact
from tables.history import record_change
from tables.results import results_changed


@transaction.atomic
def set_format(night_id: int, data: object, by: str, **asked_for: Any) -> tuple[Tournament, bool]:
    """Stages that have begun can't change. `asked_for` has its name and its proposal's terms. Says if it is new."""
    format = Format.from_json(data)
    lock_season_of(night_id)
    night = lock_open_night(night_id)
    old = Tournament.objects.at(night).first()
    if not old and night.tables.filter(replaced=False).exists():
        raise Conflict(_("Tables have been opened at this night, so it is too late to make it a tournament."))
    begun = stages_begun(night)
    if old and begun:
        _check_begun_stages(old.format, format, begun)
    format.check_rules(TournamentRoom.of(night).usual_rules if old else night.rules, first=begun)
    if format.decides_title:
        check_no_other_decider(night)
    changes = {"format_json": data, **asked_for}
    seating_changed = not old or (old.format.stages, old.format.seeding) != (format.stages, format.seeding)
    if seating_changed:
        changes = {"breaks": [], **changes, "announced": False}
    tournament, is_new = Tournament.objects.update_or_create(night=old.night if old else night, defaults=changes)
    if seating_changed:
        discard_drafts(tournament)
    if not old or (old.format, old.name) != (format, tournament.name):
        record_change(by, fact("format_set", night=night))
        results_changed()
    return tournament, is_new


@transaction.atomic
def remove_format(night_id: int, by: str) -> None:
    lock_season_of(night_id)
    night = lock_open_night(night_id)
    if stages_begun(night):
        raise Conflict(_("The tournament has begun. Take its sittings back first."))
    if tournament := Tournament.objects.at(night).first():
        discard_drafts(tournament)
        tournament.night.tie_breaks.all().delete()
        tournament.delete()
        record_change(by, fact("format_removed", night=night))
        results_changed()


def stages_begun(night: Night) -> int:
    """Of the tournament at this night, on any of its evenings."""
    tournament = Tournament.objects.at(night).first()
    tables = Table.objects.filter(night__in=tournament.evenings if tournament else [night], replaced=False)
    return tables.filter(stage__isnull=False).order_by().values("stage").distinct().count()


def check_no_other_decider(night: Night) -> None:
    """The season must be locked."""
    for other in Tournament.objects.filter(night__season=night.season_id).exclude(pk__in=Tournament.objects.at(night)):
        if other.format.decides_title:
            raise Conflict(_("The tournament of %(night)s already decides this season's title."), night=other.night)


def _check_begun_stages(old: Format, new: Format, begun: int) -> None:
    if new.seeding != old.seeding:
        raise Conflict(_("The first draw has been made, so the seeding can't change."))
    for index, stage in enumerate(old.stages[:begun]):
        if new.stages[index : index + 1] != (stage,):
            raise Conflict(_("Stage %(number)s has begun, so it can't change."), number=index + 1)
