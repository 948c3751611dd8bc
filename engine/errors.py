"""How the project says no: a sentence that names the cause, raised before anything is changed."""

from collections.abc import Callable, Sequence
from typing import Self


def gettext_noop(message: str) -> str:
    """Mark a message for translation, which happens where it is shown."""
    return message


class Refusal(Exception):
    """What was asked is impossible.

    `message` is a %-template for `values`. A value called `seat` is a seat's number, so that a screen can put the
    player's name in its place.
    """

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values
        self._place = ""
        self._names: Sequence[str] = ()

    def at(self, place: str) -> Self:
        """Say where it happened ("Round 3"). The outermost place is added last and read first."""
        self._place = f"{place}, {self._place[0].lower()}{self._place[1:]}" if self._place else place
        return self

    def naming(self, names: Sequence[str]) -> Self:
        """Call seats by these names."""
        self._names = names
        return self

    def explain(self, translate: Callable[[str], str] = str) -> str:
        values = dict(self.values)
        if isinstance(seat := values.get("seat"), int):
            values["seat"] = self._names[seat] if 0 <= seat < len(self._names) else f"Seat {seat}"
        sentence = translate(self.message) % values if values else translate(self.message)
        return f"{self._place}: {sentence}" if self._place else sentence

    def __str__(self) -> str:
        return self.explain()


class Conflict(Refusal):
    """What was asked could be right, but not after what has already happened."""
