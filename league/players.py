"""Adding, finding and renaming players."""

from collections.abc import Iterable
from itertools import count

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from league.models import Alias, Player
from league.names import clean_name, name_key
from tables.history import record_change
from tables.matches import relabel
from tables.results import results_changed

MAX_PASTED = 1000


def checked_name(text: str) -> str:
    try:
        return clean_name(text)
    except ValueError as error:
        raise Refusal(str(error)) from None


def add_player(name: str, tag: str = "") -> Player:
    """Always a new person. A namesake who is given no tag gets the next free number as one."""
    name = checked_name(name)
    taken = set(Player.objects.filter(key=name_key(name)).values_list("tag", flat=True))
    if taken and not tag:
        tag = next(str(number) for number in count(2) if str(number) not in taken)
    return _saved(Player(), name, tag)


@transaction.atomic
def add_players(lines: str) -> tuple[list[Player], list[str]]:
    """Add a pasted list, one name a line. Returns those added, and the names that the club had already."""
    numbered = [(number, line) for number, line in enumerate(lines.splitlines(), 1) if line.strip()]
    if len(numbered) > MAX_PASTED:
        raise Refusal(_("Paste %(most)s names at most at a time."), most=MAX_PASTED)
    keys = {key for player in Player.objects.all() for key in (player.key, name_key(player.label))}
    added, known = [], []
    for number, line in numbered:
        try:
            name = checked_name(line)
        except Refusal as refusal:
            raise refusal.at(_("Line %(number)s") % {"number": number}) from None
        if name_key(name) in keys:
            known.append(name)
        else:
            keys.add(name_key(name))
            added.append(_saved(Player(), name, ""))
    return added, known


@transaction.atomic
def rename_player(player_id: int, name: str, tag: str, by: str) -> Player:
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    old = player.label
    _saved(player, checked_name(name), tag)
    if player.label != old:
        Alias.objects.get_or_create(key=name_key(old), defaults={"player": player})  # old sheets still have it
        relabel(player.participations.values_list("seat", flat=True), label=player.label)
        relabel(player.substitutions.values_list("seat", flat=True), substitute=player.label)
        record_change(by, _("Renamed %(old)s to %(new)s") % {"old": old, "new": player.label})
        results_changed()
    return player


def find_player(typed: str, among: Iterable[Player]) -> Player:
    """The one player meant by a whole name, or by a part that only one name has."""
    key = name_key(typed)
    keys = {player: name_key(player.label) for player in among}
    found = [player for player in keys if keys[player] == key] or [player for player in keys if key in keys[player]]
    if not found:
        raise Refusal(_("No player is called “%(name)s”. Add them first."), name=typed)
    if len(found) > 1:
        names = ", ".join(player.label for player in found[:4])
        raise Refusal(_("“%(name)s” could be %(names)s. Type more of the name."), name=typed, names=names)
    return found[0]


def _saved(player: Player, name: str, tag: str) -> Player:
    player.name, player.key, player.tag = name, name_key(name), checked_name(tag) if tag.strip() else ""
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise Conflict(_("There is already a player called %(name)s. Tell the two apart."), name=player.label) from None
    return player
