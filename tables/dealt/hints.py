"""Advice at a practice table: a move, and a reason that rests only on what the seat can see."""

from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.bots import strong
from engine.cards import DECK, Card, face
from engine.play import next_card
from engine.view import Choice, View


def advise(view: View, rng: Random) -> tuple[Choice, str]:
    if view.decision == "bet":
        return _bet(view)
    choice = strong.choose(view, rng)
    if isinstance(choice, str):
        return choice, _why_lead(view, choice)
    return choice, _why_swap(view) if choice else _why_keep(view)


def _bet(view: View) -> tuple[Choice, str]:
    """No horse is likelier than another before the deal. All that a bet can change is the size of the swings."""
    assert view.seat is not None
    if max(view.chips) - view.chips[view.seat] > 0 and len(set(view.pots.values())) > 1:
        horse = max(view.pots, key=view.pots.__getitem__)
        why = _("Bet on %(card)s. Any horse is as likely to be yours, and you are behind, so build the biggest pot.")
    else:
        horse = min(view.pots, key=view.pots.__getitem__)
        why = _("Bet on %(card)s. Any horse is as likely to be yours, and small pots let nobody get far ahead of you.")
    return {horse: view.to_bet}, why % {"card": face(horse)}


def _horses_held(view: View) -> list[Card]:
    """Those with chips on them, the richest first."""
    return sorted((card for card in view.hand if view.pots.get(card)), key=lambda card: -view.pots[card])


def _why_keep(view: View) -> str:
    if horses := _horses_held(view):
        return _("Keep this hand: it holds %(card)s, which can win the chips on that horse.") % {
            "card": face(horses[0])
        }
    return _("Keep this hand: it holds no horse with chips on it, but it has a fair chance of going out first.")


def _why_swap(view: View) -> str:
    if _horses_held(view):
        return _("Swap: the chips that this hand could take from the horses are less than an unseen hand may win.")
    return _("Swap: this hand holds no horse with chips on it, and the dummy may.")


def _why_lead(view: View, lead: Card) -> str:
    """The strong bot chooses by playing deals out. This names the most telling thing that is true of its choice."""
    run = [lead]
    while (following := next_card(view.rules, run[-1])) in view.hand:
        run.append(following)
    played = {card for each in view.runs for _seat, card in each}
    dead = {None, *played, *view.discarded, *(next_card(view.rules, each[-1][1]) for each in view.runs)}
    suit = [card for card in view.hand if card[1] == lead[1]]
    horse = next((card for card in _horses_held(view) if card in suit), None)
    below = next((card for card in DECK if next_card(view.rules, card) == lead), None)
    stopper = next((card for card in suit if next_card(view.rules, card) in dead), None)
    about = horse or stopper or lead
    if len(run) == len(view.hand):
        why = _("Lead %(card)s: it takes you out.")
    elif horse in run:
        why = _("Lead %(card)s: you are sure to play %(other)s and take the chips on that horse.")
    elif len(view.legal_leads) == 1:
        why = _("Lead %(card)s: it is the only lead that the rules allow you.")
    elif horse:
        why = _("Lead %(card)s: the run may climb to your %(other)s, which takes the chips on that horse.")
    elif following in dead:
        why = _("Lead %(card)s: nobody else can carry on the run, so you will lead again.")
    elif len(run) > 1:
        why = ngettext(
            "Lead %(card)s: you get rid of %(count)s card in a row.",
            "Lead %(card)s: you get rid of %(count)s cards in a row.",
            len(run),
        )
    elif stopper:
        why = _("Lead %(card)s: if the run reaches your %(other)s, it stops there and you lead again.")
    elif below in dead:
        why = _("Lead %(card)s: no run can reach it, so leading it is your only way to be rid of it.")
    elif len(suit) > 1:
        why = _("Lead %(card)s: you hold higher cards of that suit, and the run may reach them.")
    else:
        why = _("Lead %(card)s: it clears that suit from your hand, and you can't count on anyone else to lead it.")
    return why % {"card": face(lead), "other": face(about), "count": len(run)}
