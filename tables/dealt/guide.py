"""What a practice table says of each thing as it first happens, under the rules in force. `guide.js` says when."""

from django.utils.translation import gettext as _

from engine.rules import Rules


def aim(rules: Rules) -> str:
    if rules.rounds:
        return _(
            "Win chips by playing a card that matches a horse, or by running out of cards first. The most chips wins."
        )
    return _(
        "Win chips by playing a card that matches a horse, or by running out of cards first. "
        "The last player with chips wins."
    )


def lessons(rules: Rules) -> dict[str, str]:
    """By the name of the moment. What these rules never bring about is left out."""
    bets = {
        "one_horse": _("You bet before you see your cards, and whoever wins a horse takes every bet on it."),
        "spread": _("You split your bet before you see your cards, and whoever wins a horse takes every bet on it."),
        "every_horse": _("Everyone's bet goes on all four horses, so yours has been placed for you."),
    }
    again = {
        "any_suit": _("Whoever played the last card starts a new run, in any suit."),
        "change_suit": _("Whoever played the last card starts a new run, in another suit if they can."),
        "change_colour": _("Whoever played the last card starts a new run, in the other colour if they can."),
    }
    stops = {
        "high": _("A run stops after the ace, or when its next card is in the dummy or was played already."),
        "low": _("A run stops after the king, or when its next card is in the dummy or was played already."),
    }
    told = {
        "horses": _("The four cards on the table are the horses, and the number under each is the chips on it."),
        "ante": _("Everyone has paid an ante to the centre, which goes to the first player to run out of cards."),
        "stakes" if rules.betting == "every_horse" else "bet": rules.bet and bets[rules.betting],
        "doubles": rules.bet and rules.dealer_doubles and _("The dealer bets twice as much as the others."),
        "deal": _("The whole deck is dealt, with a spare hand called the dummy that nobody sees or plays."),
        "swap": rules.dummy_swap and _("The dealer may give up their hand and play the unseen dummy instead."),
        "first_lead": _("The player on the dealer's left starts a run with their lowest card in any suit."),
        "run": _("Whoever holds the next card up in that suit must play it, so the table plays it for them."),
        "claim": _("That card matches a horse, so its player takes all the chips on it, whoever bet them."),
        "stop": stops[rules.ace],
        "again": again[rules.after_stop],
        "lead": _("You choose the suit, but must start with your lowest card in it."),
        "out": _("The round ends the moment someone plays their last card, which is called going out."),
        "per_card": rules.per_card and _("The others pay whoever went out for each card left in their hands."),
        "carry": _("Chips on a horse that nobody won stay there for the next round."),
        "raised": rules.raise_every and _("The ante has gone up, as it will again, to bring the match to an end."),
        "broke": _("A player with no chips left is out of the match, and gets no cards."),
    }
    return {moment: sentence for moment, sentence in told.items() if sentence}
