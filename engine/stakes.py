"""What a player owes at the start of a round, and where it may go."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.cards import Card
from engine.errors import Refusal, gettext_noop
from engine.rules import Rules

Bet = Mapping[Card, int]


class Stakes(NamedTuple):
    ante: int
    bet: int  # over all the horses together


def stakes_due(rules: Rules, round_number: int, chips: int, is_dealer: bool) -> Stakes:
    """A short stack pays what it has, ante first."""
    ante = min(chips, rules.ante_in(round_number))
    horses = len(rules.horses) if rules.betting == "every_horse" else 1
    return Stakes(ante, min(chips - ante, full_bet(rules, is_dealer) * horses))


def bet_backing(rules: Rules, horse: Card | None, due: int, is_dealer: bool) -> Bet:
    """The bet of someone who owes `due` and fancies `horse`. Under every_horse there is no choice to make."""
    if rules.betting != "every_horse":
        return {horse: due} if horse and due else {}
    full = full_bet(rules, is_dealer)
    return {each: chips for index, each in enumerate(rules.horses) if (chips := min(full, due - index * full)) > 0}


def check_bet(rules: Rules, seat: int, bet: Bet, due: int, is_dealer: bool) -> None:
    for horse in bet:
        check_horse(rules, horse)
    placed = sum(bet.values())
    if placed and not due:
        raise Refusal(gettext_noop("%(seat)s has nothing to bet after the ante."), seat=seat)
    if placed != due:
        raise Refusal(
            gettext_noop("%(seat)s must bet %(due)s this round, not %(placed)s."), seat=seat, due=due, placed=placed
        )
    if rules.betting == "one_horse" and len(bet) > 1:
        raise Refusal(gettext_noop("%(seat)s must put the whole bet on one horse."), seat=seat)
    if rules.betting == "every_horse" and bet != (fixed := bet_backing(rules, None, due, is_dealer)):
        listed = ", ".join(f"{chips} on {horse}" for horse, chips in fixed.items())
        raise Refusal(gettext_noop("%(seat)s must bet %(bet)s."), seat=seat, bet=listed)


def check_horse(rules: Rules, card: Card) -> None:
    if card not in rules.horses:
        raise Refusal(
            gettext_noop("%(card)s is not a horse. The horses are %(horses)s."),
            card=card,
            horses=", ".join(rules.horses),
        )


def full_bet(rules: Rules, is_dealer: bool) -> int:
    """What `bet` comes to for this player: in all, or under every_horse on each horse."""
    return rules.bet * 2 if is_dealer and rules.dealer_doubles else rules.bet
