"""Undoing an import as a whole.

Its matches are voided, so their ledgers keep every transfer and its reversal. They also leave their nights, which lets
the nights, players and season that the import made be deleted, unless the club has used or changed them since.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.errors import Conflict, Refusal
from engine.rules import Rules
from league.locks import check_season_open, lock_whole_season
from league.models import Alias, Import, Night, Player, Season, Table, Tournament
from league.sheets.decisions import withdraw_decisions
from league.sheets.remembering import links_of
from tables.facts import fact
from tables.history import keep_name, record_change
from tables.records import withdraw_records
from tables.results import results_changed
from tables.settlement import settle_now

_Model = TypeVar("_Model", bound=models.Model)

_AT_ONCE = 500  # ids in a query
_SETTLED_AT_ONCE = 45  # matches, which is one slice of settlement if they are final counts


def find_import(number: int | None) -> Import:
    """By default, the latest that has not been undone."""
    if found := (
        Import.objects.filter(pk=number) if number is not None else Import.objects.filter(undone_at=None)
    ).first():
        return found
    if number is not None:
        raise Refusal(_("There is no import number %(number)s."), number=number)
    raise Refusal(_("There is no import to undo."))


def undo_import(import_id: int, by: str) -> Import:
    with transaction.atomic():
        undone = Import.objects.lock(import_id)  # before its season, which whoever undoes it first may delete
        if undone.undone_at:
            raise Conflict(_("Import %(number)s has been undone already."), number=import_id)
        if undone.season_id:
            check_season_open(lock_whole_season(undone.season_id))
        for ids in _slices(undone.match_ids, _AT_ONCE):
            _take_from_nights(ids)
        undone.undone_at = timezone.now()
        undone.save(update_fields=["undone_at"])
        record_change(
            by, fact("import_undone", number=import_id, count=len(undone.match_ids), season=undone.season_name)
        )
        _withdraw_aliases(undone.made_json)
        withdraw_decisions(undone.made_json)
        Night.objects.filter(pk__in=undone.made_json.get("ended", ()), tables=None).update(over=False)
        Import.objects.filter(pk=import_id).update(made_json=undone.made_json | {"links": links_of(_clear_away())})
        results_changed()
    # Between these short transactions, tables can report. If we are stopped, the sweep finishes the work.
    for ids in _slices(undone.match_ids, _SETTLED_AT_ONCE):
        settle_now(ids)
    return undone


def undone_message(undone: Import) -> str:
    count = len(undone.match_ids)
    message = ngettext(
        "Import %(number)d into %(season)s is undone: %(count)d match is void.",
        "Import %(number)d into %(season)s is undone: %(count)d matches are void.",
        count,
    )
    return message % {"number": undone.pk, "season": undone.season_name, "count": count}


def _take_from_nights(match_ids: Sequence[int]) -> None:
    tables = Table.objects.filter(match__in=match_ids)
    if closed := tables.filter(night__status=Night.Status.CLOSED).select_related("night").first():
        raise Conflict(_("The night of %(night)s is closed. Reopen it to undo this import."), night=closed.night)
    withdraw_records(match_ids)
    Tournament.objects.filter(night__in=tables.filter(stage__isnull=False).values("night")).delete()
    tables.delete()


def _withdraw_aliases(made: dict[str, Any]) -> None:
    Alias.objects.filter(pk__in=made["aliases"]).delete()
    for alias, player in made.get("realiased", {}).items():
        if Player.objects.filter(pk=player).exists():
            Alias.objects.filter(pk=alias).update(player=player)


def _clear_away() -> list[Player]:
    """Also what an earlier undone import made, and had to leave because this one used it. Returns the players."""
    undone = list(Import.objects.exclude(undone_at=None))

    def ids(kind: str) -> list[int]:
        return sorted({pk for each in undone for pk in each.made_json[kind]})

    _delete_unused(_as_made(Night, "season", "date").filter(planned_for=None), ids("nights"))
    # A player who was renamed, or had another merged into them, has an alias, and so is in use.
    players = _delete_unused(_as_made(Player, "name", "tag"), ids("players"))
    seasons = _as_made(Season, "name", "rules_json").filter(name__in=[each.season_name for each in undone])
    _delete_unused(seasons, [each.pk for each in seasons.filter(pk__in=ids("seasons")) if each.rules == Rules()])
    return players


def _as_made(model: type[_Model], *given: str) -> "models.QuerySet[_Model]":
    """The rows in which nothing has been set that an organiser can set, but for the fields that an import gives."""
    settable = [each for each in model._meta.concrete_fields if each.editable and each.name not in ("id", *given)]
    return model._default_manager.filter(**{each.name: each.get_default() for each in settable})


def _delete_unused(rows: "models.QuerySet[_Model]", ids: list[int]) -> list[_Model]:
    deleted: list[_Model] = []
    for some in _slices(ids, _AT_ONCE):
        unused = rows.filter(pk__in=some)
        for relation in rows.model._meta.get_fields(include_hidden=True):
            if isinstance(relation, models.ManyToOneRel) and relation.related_model is not Import:
                users = relation.field.model._base_manager.filter(**{relation.field.name: models.OuterRef("pk")})
                unused = unused.exclude(models.Exists(users))
        deleted += unused
        # For the history. A player's name is not kept, since nobody could anonymise it afterwards.
        for row in unused if rows.model is not Player else ():
            keep_name(row)
        unused.delete()
    return deleted


def _slices(ids: Sequence[int], size: int) -> Iterator[Sequence[int]]:
    return (ids[at : at + size] for at in range(0, len(ids), size))
