"""How the project says no: a sentence that names the cause, raised before anything is changed."""

from collections.abc import Callable, Sequence
from typing import Self


def gettext_noop(message: str) -> str:
    """Mark a message for translation, which happens where it is shown."""
    return message


class _Counted(str):
    """Reads as the English form for its number, and keeps both forms for a language that has others."""

    forms: tuple[str, str, int]


def ngettext_noop(singular: str, plural: str, number: int) -> str:
    """As `gettext_noop`, for a message whose words depend on a number."""
    message = _Counted(singular if number == 1 else plural)
    message.forms = singular, plural, number
    return message


# For each `gettext` that `explain` may be given, its `ngettext`. The engine knows none: `tables.apps` adds Django's.
PLURALS: dict[Callable[[str], str], Callable[[str, str, int], str]] = {}


def _translated(message: str, translate: Callable[[str], str]) -> str:
    if isinstance(message, _Counted) and translate in PLURALS:
        return PLURALS[translate](*message.forms)
    return translate(message)


class Refusal(Exception):
    """What was asked is impossible.

    `message` is a %-template for `values`. A value called `seat` is a seat's number, so that a screen can put the
    player's name in its place.
    """

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values
        self._places: list[tuple[str, dict[str, object]]] = []
        self._names: Sequence[str] = ()

    def at(self, place: str, **values: object) -> Self:
        """Say where it happened ("Round 3"), as text or as a template. The outermost is added last and read first."""
        self._places.insert(0, (place, values))
        return self

    def naming(self, names: Sequence[str]) -> Self:
        """Call seats by these names."""
        self._names = names
        return self

    def explain(self, translate: Callable[[str], str] = str) -> str:
        values = dict(self.values)
        if isinstance(seat := values.get("seat"), int):
            numbered = translate(gettext_noop("Seat %(number)s")) % {"number": seat}
            values["seat"] = self._names[seat] if 0 <= seat < len(self._names) else numbered
        sentence = _translated(self.message, translate)
        sentence = sentence % values if values else sentence
        if not self._places:
            return sentence
        outer, *inner = (translate(place) % filling if filling else place for place, filling in self._places)
        return f"{', '.join([outer, *(place[0].lower() + place[1:] for place in inner)])}: {sentence}"

    def __str__(self) -> str:
        return self.explain()


class Conflict(Refusal):
    """What was asked could be right, but not after what has already happened."""
