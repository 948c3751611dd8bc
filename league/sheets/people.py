"""Which of the club's players each name in a file means. A guess is only ever offered, never acted on."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from league.models import Alias, Player
from league.names import name_key, near_matches
from league.sheets.headings import LANGUAGES
from league.sheets.results import FoundSeat, FoundTable, Problem, Source


@dataclass(eq=False)
class Person:
    name: str
    source: Source
    key: str  # what this spelling is remembered by
    player: Player | None = None  # None for someone new to the club
    chosen: bool = False  # by the organiser, in the preview
    is_new: bool = False  # and has been given a player by this import
    namesakes: tuple[Player, ...] = ()  # whom the name could mean, if the file doesn't say


class People:
    def __init__(
        self, tables: Iterable[FoundTable], choices: Mapping[str, int], also: Iterable[FoundSeat] = ()
    ) -> None:
        """`choices` gives a player's id by a person's key."""
        self.club = {player.pk: player for player in Player.objects.all()}
        self._aliases = dict(Alias.objects.values_list("key", "player"))
        self._called: dict[str, list[Player]] = defaultdict(list)
        for player in self.club.values():
            for key in {player.key, name_key(player.label)}:
                self._called[key].append(player)

        seats: dict[tuple[str, str], list[FoundSeat]] = defaultdict(list)
        for seat in chain(*(table.seats for table in tables), also):
            if not seat.bot:
                seats[seat.identity].append(seat)
        ids: dict[str, list[str]] = defaultdict(list)
        for key, file_id in seats:
            ids[key] += filter(None, [file_id])

        self._of: dict[tuple[str, str], Person] = {}
        known: dict[tuple[str, str], Person] = {}
        for (key, file_id), own in seats.items():
            shared = len(ids[key]) > 1
            meant = file_id if shared or file_id else "".join(ids[key])  # an ID may be written only once
            same = ("", meant) if meant else (key, "")
            if same not in known:
                known[same] = Person(_best_spelling(own), own[0].source, f"{key} {meant}" if shared else key)
                self._identify(known[same], key, meant, shared, choices)
            self._of[key, file_id] = known[same]
        self.everyone = sorted(known.values(), key=lambda person: person.key)
        self.former = {player.pk for player in self.club.values() if _is_former(player)}

    @property
    def new(self) -> list[Person]:
        return [person for person in self.everyone if person.is_new or not (person.player or person.namesakes)]

    def at(self, seat: FoundSeat) -> Person | None:
        return None if seat.bot else self._of[seat.identity]

    @property
    def problems(self) -> list[Problem]:
        message = _("“%(name)s” could be %(players)s. Say which, or give their ID in a player_id column.")
        return [
            Problem(
                person.source,
                message % {"name": person.name, "players": _listed(person.namesakes)},
                tuple(f"--player {shlex.quote(f'{person.name}={player.pk}')}" for player in person.namesakes),
            )
            for person in self.everyone
            if person.namesakes and not person.player
        ]

    def suggestions(self, person: Person) -> list[Player]:
        """Players of the club whom this person might be."""
        if person.namesakes:
            return list(person.namesakes)
        by_label = {player.label: player for player in self.club.values()}
        return [by_label[label] for label in near_matches(person.name, by_label)]

    def name_newcomers(self) -> None:
        """Give each new person a player, not yet saved."""
        taken = {(player.key, player.tag) for player in self.club.values()}
        for person in self.new:
            key = name_key(person.name)
            tag = next(tag for n in count(1) if (key, tag := "" if n == 1 else str(n)) not in taken)
            taken.add((key, tag))
            person.player, person.is_new = Player(name=person.name, key=key, tag=tag), True

    def store(self) -> dict[str, Any]:
        """Add the new players, and remember the spellings that a later import couldn't work out. Returns their ids."""
        players = Player.objects.bulk_create([person.player for person in self.new if person.player], batch_size=500)
        aliases = [
            Alias(key=person.key, player=person.player)
            for person in self.everyone
            if person.player and (person.chosen or person.key != name_key(person.name))
            if person.player.pk not in self.former  # whose name must not come back
            if self._aliases.get(person.key) != person.player.pk
        ]
        Alias.objects.bulk_create(aliases, update_conflicts=True, unique_fields=["key"], update_fields=["player"])
        return {
            "players": [player.pk for player in players],
            "aliases": [alias.pk for alias in aliases if alias.key not in self._aliases],
            "realiased": {alias.pk: self._aliases[alias.key] for alias in aliases if alias.key in self._aliases},
        }

    def _identify(self, person: Person, key: str, file_id: str, shared: bool, choices: Mapping[str, int]) -> None:
        # An ID may be another club's, so it only ever chooses among players of that name.
        called = self._called.get(key, [])
        exact = [player for player in called if file_id and name_key(player.label) == key]
        by_id = [player for player in called if str(player.pk) == file_id]
        alias = [self.club[self._aliases[person.key]]] if person.key in self._aliases else []
        if shared and file_id:
            found = alias or by_id
        elif len(called) > 1:
            found = (exact if len(exact) == 1 else by_id) or alias or called
        else:
            found = called or alias
        person.player = self.club.get(choices.get(person.key, 0))
        person.chosen = person.player is not None
        if len(found) == 1:
            person.player = person.player or found[0]
        else:
            person.namesakes = tuple(found)


def spelt_apart() -> dict[str, str]:
    """IDs by name, for members who were stored as two before their names came to match, as Սևակ and ՍԵՎԱԿ do."""
    members = list(Player.objects.all())
    alike = Counter(name_key(player.label) for player in members)
    return {player.label: str(player.pk) for player in members if alike[name_key(player.label)] > 1}


def _is_former(player: Player) -> bool:
    """Whether they were anonymised, in whichever language."""
    for language in LANGUAGES if player.retired else ():
        with translation.override(language):
            if player.name == _("Former player %(number)s") % {"number": player.pk}:
                return True
    return False


def _best_spelling(seats: list[FoundSeat]) -> str:
    """Zoë Marsh rather than zoë marsh or ZOË MARSH, then the commonest. The order of rows decides nothing."""
    uses = Counter(seat.name for seat in seats)
    return min(uses, key=lambda name: (name.islower(), name.isupper(), -uses[name], -name.count(" "), name))


def _listed(players: Iterable[Player]) -> str:
    return ", ".join(_("%(name)s (ID %(id)d)") % {"name": player.label, "id": player.pk} for player in players)
