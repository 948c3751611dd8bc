"""The position that a match opens from, when its stacks and pots are carried from another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from engine import fields
from engine.cards import Card, read_by_card
from engine.errors import Refusal, gettext_noop, ngettext_noop
from engine.rules import MAX_SEATS, Rules
from engine.stakes import check_horse

FEWEST_SEATS = 2  # the last table of a freeze-out


@dataclass(frozen=True, slots=True)
class Opening:
    chips: tuple[int, ...]
    pots: Mapping[Card, int]

    def checked(self, rules: Rules, seats: int) -> "Opening":
        """Refuse a position that can't be played. Returns it with a pot for every horse."""
        if not FEWEST_SEATS <= seats <= MAX_SEATS:
            raise Refusal(gettext_noop("A carried table seats two to eight players, not %(seats)s."), seats=seats)
        if len(self.chips) != seats:
            raise Refusal(
                ngettext_noop(
                    "The opening needs one stack for its %(seats)s seat, not %(given)s.",
                    "The opening needs one stack for each of the %(seats)s seats, not %(given)s.",
                    seats,
                ),
                seats=seats,
                given=len(self.chips),
            )
        fields.wholes(self.chips, "opening.chips", least=1)
        fields.whole(sum(self.chips) + sum(self.pots.values()), "opening")
        for horse in self.pots:
            check_horse(rules, horse)
        return Opening(self.chips, {horse: self.pots.get(horse, 0) for horse in rules.horses})

    def to_json(self) -> dict[str, Any]:
        return {"chips": list(self.chips), "pots": dict(self.pots)}

    @classmethod
    def from_json(cls, value: object) -> Self:
        data = fields.mapping(value, "opening")
        chips = fields.wholes(fields.required(data, "chips"), "opening.chips")
        return cls(chips, read_by_card(data.get("pots", {}), "opening.pots"))
