"""The rules in force, as the sentences of a sheet to put on the table."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.rules import Rules
from engine.stakes import full_bet


def sections(rules: Rules, first_dealer: int | None = 0) -> list[tuple[str, list[str]]]:
    """`first_dealer` is a seat, or None where it is drawn."""
    listed = [
        (_("Before each deal"), [_start(rules, first_dealer), *_stakes(rules)]),
        (_("The play"), _play(rules)),
        (_("Winning chips"), _winning(rules)),
        (_("The end"), _end(rules)),
    ]
    return [(heading, [line for line in lines if line]) for heading, lines in listed]


def _chips(count: int) -> dict[str, str]:
    return {"chips": ngettext("%(count)s chip", "%(count)s chips", count) % {"count": count}}


def _start(rules: Rules, first_dealer: int | None) -> str:
    if first_dealer is None:
        drawn = _("Everyone starts with %(chips)s. The first dealer is drawn by lot; then the deal passes left.")
        return drawn % _chips(rules.chips)
    seated = _("Everyone starts with %(chips)s. Seat %(number)s deals first; then the deal passes left.")
    return seated % {**_chips(rules.chips), "number": first_dealer + 1}


def _stakes(rules: Rules) -> list[str]:
    bet = {
        "one_horse": _("Everyone bets %(chips)s on one horse of their choice."),
        "every_horse": _("Everyone bets %(chips)s on every horse, in the order shown."),
        "spread": _("Everyone bets %(chips)s, split among the horses as they like."),
    }[rules.betting]
    rising = ngettext(
        "The ante rises by 1 after every round.",
        "The ante rises by 1 after every %(rounds)s rounds.",
        rules.raise_every or 0,
    )
    doubled = _("The dealer bets double: %(chips)s instead.") % _chips(full_bet(rules, is_dealer=True))
    return [
        _("Everyone antes %(chips)s to the centre.") % _chips(rules.ante) if rules.ante else "",
        rising % {"rounds": rules.raise_every} if rules.raise_every else "",
        bet % _chips(rules.bet) if rules.bet else "",
        doubled if rules.dealer_doubles and rules.bet else "",
        _("If you are short, pay what you have, any ante first, and play for everything. With no chips, you are out."),
    ]


def _play(rules: Rules) -> list[str]:
    stops = {
        "high": _("Aces are high. A run stops after an ace, or when nobody holds the next card."),
        "low": _("Aces are low. A run stops after a king, or when nobody holds the next card."),
    }
    leads = {
        "any_suit": _("Whoever played last leads again, in any suit."),
        "change_suit": _("Whoever played last leads again, in another suit if they can."),
        "change_colour": _("Whoever played last leads again: in the other colour, or else another suit, if they can."),
    }
    return [
        _("Deal every card, one at a time from the dealer's left, with an extra hand that nobody sees: the dummy."),
        _("Having seen their hand, the dealer may swap it for the unseen dummy.") if rules.dummy_swap else "",
        _("The player on the dealer's left leads their lowest card in a suit of their choice."),
        _("Whoever holds the next card of that suit must play it, and so on."),
        stops[rules.ace],
        leads[rules.after_stop],
    ]


def _winning(rules: Rules) -> list[str]:
    per_card = _("Then each of the others pays them %(chips)s for each card left in hand, as far as their chips go.")
    return [
        _("Play the card that matches a horse, and take all the chips on it. Unclaimed chips stay for the next round.")
        if rules.bet
        else "",
        _("The round ends the moment someone plays their last card."),
        _("They take the centre.") if rules.ante or rules.raise_every else "",
        per_card % _chips(rules.per_card) if rules.per_card else "",
    ]


def _end(rules: Rules) -> list[str]:
    fixed = ngettext(
        "The match ends after one round. The most chips wins.",
        "The match ends after %(rounds)s rounds, or sooner if only one player has chips. The most chips wins.",
        rules.rounds or 0,
    )
    last = _("Play until only one player has chips. The others are placed by how long they lasted.")
    leftover = {
        "unclaimed": _("Chips still on the horses count for nobody."),
        "deal_off": _(
            "Before counting, the next dealer deals the deck face up to those with chips, with no dummy. "
            "Whoever gets a horse's card takes its chips."
        ),
    }
    return [fixed % {"rounds": rules.rounds} if rules.rounds else last, leftover[rules.leftover] if rules.bet else ""]
