"""Who is a guest of a season, and who is in which group."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction

from league.locks import check_season_open, lock_players
from league.models import Membership, Player, Season
from league.names import checked_name, name_key
from tables.facts import fact
from tables.history import record_change
from tables.results import results_changed


class MemberChange(NamedTuple):
    """None leaves a part as it is. The group "" is none."""

    guest: bool | None = None
    group: str | None = None


@transaction.atomic
def set_members(season_id: int, changes: Mapping[Player, MemberChange], by: str) -> int:
    """Returns how many players it changed. A group is known by its name, in any case and spacing."""
    season = Season.objects.lock(season_id)
    check_season_open(season)
    lock_players(list(changes))
    stored = {each.player_id: each for each in season.memberships.all()}
    regrouped = {player.pk for player, change in changes.items() if change.group is not None}
    spellings = {name_key(each.group): each.group for pk, each in stored.items() if pk not in regrouped}
    told: dict[tuple[str, str], list[Player]] = {}
    for player, (guest, group) in changes.items():
        member = stored.get(player.pk) or Membership(season=season, player=player)
        was = (member.guest, member.group)
        if guest is not None and guest != member.guest:
            member.guest = guest
            told.setdefault(("made_guests" if guest else "made_members", ""), []).append(player)
        if group is not None:
            group = group.strip() and checked_name(group)
            member.group = spellings.setdefault(name_key(group), group)
            if member.group != was[1]:
                told.setdefault(("put_in_group" if group else "taken_from_group", member.group), []).append(player)
        if member.pk and not member.guest and not member.group:
            member.delete()
        elif (member.guest, member.group) != was:
            member.save()
    for (kind, group), players in told.items():
        record_change(by, fact(kind, season=season, players=players, group=group))
    if told:
        results_changed()
    return len({player for players in told.values() for player in players})


@transaction.atomic
def set_group_best(season_id: int, best: int | None, by: str) -> None:
    """How many of its members' points a group is ranked by. None is all."""
    season = Season.objects.lock(season_id)
    check_season_open(season)
    if season.group_best != best:
        Season.objects.filter(pk=season_id).update(group_best=best)
        record_change(by, fact("scoring_changed", season=season))


def guests_of(season_id: int) -> set[int]:
    return set(Membership.objects.filter(season=season_id, guest=True).values_list("player", flat=True))
