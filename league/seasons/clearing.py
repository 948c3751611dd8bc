"""Deleting the nights, players and seasons that undone imports made, unless the club has used or changed them since.

A deleted player's personal link may have been handed out, so it is kept for when a mended file brings them back. It is
kept under a digest of their name, which nobody could anonymise afterwards.
"""

import hashlib
from typing import Any, TypeVar

from django.db import models

from engine.rules import Rules
from league.models import Alias, Import, Night, Player, Season
from league.names import name_key
from tables.history import keep_name

_Model = TypeVar("_Model", bound=models.Model)

_AT_ONCE = 500  # ids in a query


def clear_away(latest: Import) -> None:
    """Also what an earlier undone import made, and had to leave because this one used it."""
    _withdraw_aliases(latest.made_json)
    undone = list(Import.objects.exclude(undone_at=None))

    def ids(kind: str) -> list[int]:
        return sorted({pk for each in undone for pk in each.made_json[kind]})

    _delete_unused(_as_made(Night, "season", "date").filter(planned_for=None), ids("nights"))
    # A player who was renamed, or had another merged into them, has an alias, and so is in use.
    players = _delete_unused(_as_made(Player, "name", "tag"), ids("players"))
    seasons = _as_made(Season, "name", "rules_json").filter(name__in=[each.season_name for each in undone])
    _delete_unused(seasons, [each.pk for each in seasons.filter(pk__in=ids("seasons")) if each.rules == Rules()])
    latest.made_json["links"] = {_digest(player): player.link_key for player in players}
    latest.save(update_fields=["made_json"])


def _withdraw_aliases(made: dict[str, Any]) -> None:
    Alias.objects.filter(pk__in=made["aliases"]).delete()
    for alias, player in made.get("realiased", {}).items():
        if Player.objects.filter(pk=player).exists():
            Alias.objects.filter(pk=alias).update(player=player)


def _as_made(model: type[_Model], *given: str) -> "models.QuerySet[_Model]":
    """The rows in which nothing has been set that an organiser can set, but for the fields that an import gives."""
    settable = [each for each in model._meta.concrete_fields if each.editable and each.name not in ("id", *given)]
    return model._default_manager.filter(**{each.name: each.get_default() for each in settable})


def _delete_unused(rows: "models.QuerySet[_Model]", ids: list[int]) -> list[_Model]:
    deleted: list[_Model] = []
    for at in range(0, len(ids), _AT_ONCE):
        unused = rows.filter(pk__in=ids[at : at + _AT_ONCE])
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


def give_back_links(newcomers: list[Player]) -> None:
    """To those of these unsaved players who were cleared away. Each link is given back once."""
    by_digest = {_digest(player): player for player in newcomers}
    for undone in Import.objects.filter(made_json__has_key="links").order_by("undone_at"):
        if returning := by_digest.keys() & undone.made_json["links"].keys():
            for digest in returning:
                by_digest[digest].link_key = undone.made_json["links"].pop(digest)
            undone.save(update_fields=["made_json"])


def _digest(player: Player) -> str:
    return hashlib.sha256(name_key(player.label).encode()).hexdigest()[:12]
