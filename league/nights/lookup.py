"""Who is meant by the few letters typed at the door."""

import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from league.models import Player
from league.names import name_key, near_matches


class Found(NamedTuple):
    certain: Player | None  # whom Enter checks in
    matching: list[Player]
    similar: list[Player]  # may be the same person, spelt differently
    has_namesake: bool


def look_up(typed: str, present: Collection[Player]) -> Found:
    """A whole name wins over a part of one, and someone still to come over someone who is here."""
    players = list(Player.objects.all())
    key, parts = name_key(typed), _words(typed)
    named = [player for player in players if key in (player.key, name_key(player.label))]
    partly = [player for player in players if not player.retired and player not in named and _fits(parts, player)]
    partly.sort(key=lambda player: player in present)
    likeliest = named or [player for player in partly if player not in present] or partly
    by_label = {player.label: player for player in players}
    similar = [] if likeliest else [by_label[label] for label in near_matches(typed, by_label)]
    return Found(likeliest[0] if len(likeliest) == 1 else None, named + partly, similar, bool(named))


def _fits(parts: list[str], player: Player) -> bool:
    """Each part starts a word of its own: "ma k" fits "Mary Kay". Scripts with no spaces may match anywhere."""
    words = _words(player.label)
    for part in sorted(parts, key=len, reverse=True):
        anywhere = unicodedata.east_asian_width(part[0]) == "W"
        word = next((word for word in words if word.startswith(part) or (anywhere and part in word)), None)
        if word is None:
            return False
        words.remove(word)
    return bool(parts)


def _words(name: str) -> list[str]:
    """Without case, accents or apostrophes, which nobody types with a queue waiting."""
    letters = (char for char in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(char))
    return "".join(char if char.isalnum() else " " for char in letters if char not in "'’").split()
