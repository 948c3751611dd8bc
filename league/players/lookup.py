"""Who is meant by a few typed letters, at the door or in a seat."""

import unicodedata
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.models import Alias, Player
from league.names import name_key, near_matches, plain_words


class Found(NamedTuple):
    certain: Player | None  # whom Enter picks
    matching: list[Player]
    similar: list[Player]  # may be the same person, spelt differently
    has_namesake: bool


def look_up(typed: str, among: Sequence[Player], present: Collection[Player] = ()) -> Found:
    """A whole name wins over a part of one, and someone still to come over someone who is `present`."""
    key, parts = name_key(typed), plain_words(typed)
    named = [player for player in among if key in (player.key, name_key(player.label))]
    alike = [player for player in among if parts and plain_words(player.name) == parts]
    partly = [player for player in among if not player.retired and player not in named and _fits(parts, player)]
    partly.sort(key=lambda player: player in present)
    likeliest = (
        named
        or [player for player in partly if player in alike]
        or [player for player in partly if player not in present]
        or partly
    )
    by_label = {player.label: player for player in among}
    similar = [] if likeliest else [by_label[label] for label in near_matches(typed, by_label)]
    return Found(likeliest[0] if len(likeliest) == 1 else None, named + partly, similar, bool(named))


def search_players(typed: str, among: QuerySet[Player]) -> QuerySet[Player]:
    """For lists: whoever the door would offer, retired or not, and whoever has those letters anywhere in their name."""
    parts = plain_words(typed)
    letters = "".join(parts)
    labels = ((player.pk, player) for player in among.only("name", "tag"))
    found = [
        pk for pk, each in labels if _fits(parts, each) or (letters and letters in "".join(plain_words(each.label)))
    ]
    return among.filter(pk__in=found)


def find_player(typed: str, among: Sequence[Player]) -> Player:
    """For a form, which can't ask back. Of two namesakes, a bare name means the one with no tag."""
    found = look_up(typed, among)
    if player := found.certain or _labelled(typed, found.matching):
        return player
    if not found.matching:
        raise Refusal(_("No player is called “%(name)s”. Add them first."), name=typed)
    names = ", ".join(player.label for player in found.matching[:4])
    raise Refusal(_("“%(name)s” could be %(names)s. Type more of the name."), name=typed, names=names)


def member_called(name: str) -> Player | None:
    """Whoever has or had just that name. Of two namesakes, a bare name means the one with no tag."""
    key, bare = name_key(name), name_key(name.rpartition("(")[0])
    alike = Player.objects.filter(Q(key__in=[key, bare]) | Q(name=name.strip()))
    named = [each for each in alike if key in (each.key, name_key(each.label))]
    if exact := _labelled(name, named):
        return exact
    if len(named) > 1:
        names = ", ".join(player.label for player in named[:4])
        raise Refusal(_("“%(name)s” could be %(names)s. Type more of the name."), name=name, names=names)
    alias = None if named else Alias.objects.select_related("player").filter(key=key).first()
    return alias.player if alias else next(iter(named), None)


def find_member(text: str) -> Player:
    """Whom the organiser means by a whole name, or an ID."""
    members = list(Player.objects.all())
    others = [player for player in members if name_key(text) in (player.key, str(player.pk))]
    if player := _labelled(text, members) or (others[0] if len(others) == 1 else None):
        return player
    raise Refusal(
        _("No one member is called “%(name)s”. Give the whole name, as the list of players has it."), name=text
    )


def _labelled(typed: str, among: Sequence[Player]) -> Player | None:
    """Two can match if they were stored before their names came to, as Սևակ and ՍԵՎԱԿ do. The spelling then decides."""
    alike = [player for player in among if name_key(player.label) == name_key(typed)]
    alike = [player for player in alike if player.label == typed.strip()] or alike
    return alike[0] if len(alike) == 1 else None


def _fits(parts: Sequence[str], player: Player) -> bool:
    """Each part starts a word of its own: "ma k" fits "Mary Kay". Scripts with no spaces may match anywhere."""
    words = list(plain_words(player.label))
    for part in sorted(parts, key=len, reverse=True):
        anywhere = unicodedata.east_asian_width(part[0]) == "W"
        word = next((word for word in words if word.startswith(part) or (anywhere and part in word)), None)
        if word is None:
            return False
        words.remove(word)
    return bool(parts)
