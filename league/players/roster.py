"""Adding and renaming players."""

from contextlib import suppress
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.locks import lock_players
from league.models import Alias, Player
from league.names import MAX_TAG_LENGTH, checked_name, name_key
from league.players.pasting import read_roster
from tables.dealt import seating
from tables.facts import Called, Word, fact
from tables.history import record_change
from tables.keys import new_key
from tables.matches import relabel
from tables.results import results_changed


@transaction.atomic
def add_player(name: str, by: str, tag: str = "") -> Player:
    """Always a new person. A namesake who is given no tag gets the next free number as one."""
    name = checked_name(name)
    player = _saved(Player(), name, tag) if tag.strip() else _saved_with_free_tag(name)
    record_change(by, fact("players_added", players=[player]))
    return player


@transaction.atomic
def add_players(lines: str, by: str) -> tuple[list[Player], list[str]]:
    """Add a pasted list, a player a line. Returns those added, and the names that the club had already."""
    members = {key: player for player in Player.objects.all() for key in (player.key, name_key(player.label))}
    added, known = [], []
    for name, contact in read_roster(lines):
        if member := members.get(name_key(name)):
            known.append(name)
            if contact and not member.contact and name_key(member.label) == name_key(name):
                Player.objects.filter(pk=member.pk, contact="").update(contact=contact)
        else:
            members[name_key(name)] = _saved(Player(contact=contact), name, "")
            added.append(members[name_key(name)])
    if added:
        record_change(by, fact("players_added", players=added))
    return added, known


@transaction.atomic
def rename_player(player_id: int, name: str, tag: str, by: str) -> Player:
    player = Player.objects.lock(player_id)
    old = player.label
    _saved(player, checked_name(name), tag)
    if player.label != old:
        Alias.objects.get_or_create(key=name_key(old), defaults={"player": player})  # old sheets still have it
        relabel_seats(player, player.label)
        record_change(by, fact("player_renamed", old=Called(player, old), new=Called(player, player.label)))
        results_changed()
    return player


@transaction.atomic
def edit_player(player_id: int, by: str, **changes: Any) -> Player:
    """Change any of `name`, `tag`, `contact` and `retired`."""
    player = Player.objects.lock(player_id)
    player = rename_player(player_id, changes.pop("name", player.name), changes.pop("tag", player.tag), by)
    if changed := [name for name, value in changes.items() if getattr(player, name) != value]:
        Player.objects.filter(pk=player_id).update(**changes)
        record_change(by, fact("edited", thing=player, fields=[Word(name) for name in changed]))
        player.refresh_from_db()
    return player


@transaction.atomic
def renew_link(player: Player, by: str) -> None:
    replace_links(player)
    record_change(by, fact("link_renewed", player=player))


def replace_links(player: Player) -> None:
    """Their old personal link stops working, and so does every link to a practice table that was opened from it."""
    lock_players([player])
    player.link_key = new_key()
    player.save(update_fields=["link_key"])
    for match_id in player.practices.order_by("seat__match").values_list("seat__match", flat=True):
        seating.replace_all_links(match_id)


def relabel_seats(player: Player, label: str) -> None:
    """Call them so in every seat that they have had."""
    relabel(player.participations.values_list("seat", flat=True), label=label)
    relabel(player.practices.values_list("seat", flat=True), label=label)
    relabel(player.substitutions.values_list("seat", flat=True), substitute=label)


def _saved_with_free_tag(name: str) -> Player:
    while True:
        taken = set(Player.objects.filter(key=name_key(name)).values_list("tag", flat=True))
        tag = next(str(number) for number in count(2) if str(number) not in taken) if taken else ""
        with suppress(Conflict):  # a namesake was added this very moment, and took it
            return _saved(Player(), name, tag)


def _saved(player: Player, name: str, tag: str) -> Player:
    if name != player.name:  # of two who were stored before their names came to match, one keeps an older key
        player.name, player.key = name, name_key(name)
    player.tag = checked_name(tag, MAX_TAG_LENGTH) if tag.strip() else ""
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise Conflict(_("There is already a player called %(name)s. Tell the two apart."), name=player.label) from None
    return player
