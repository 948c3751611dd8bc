"""The bot called `strong`: imagines deals that fit all it has seen, and plays each choice out on every one."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from random import Random

from engine.bots import simple
from engine.cards import DECK, SUITS, Card
from engine.play import NOBODY, SUIT_WIDTH, Play, next_card, positions, reluctance
from engine.view import Choice, View

_BATCH = 50  # deals between looks at the scores
_PLAYOUTS = 900  # for one lead, at most
_SWAP_DEALS = 200
_HOPELESS = 0.6  # a lead is dropped when this far behind, in units of the chips at stake: about two standard errors


def choose(view: View, rng: Random) -> Choice:
    if view.decision == "lead":
        return _lead(view, rng)
    return _swap(view, rng) if view.decision == "swap" else simple.choose(view, rng)


def worth(view: View, play: Play) -> float:
    """The chips that a finished round brings the seat. A pot that stays on its horse is partly ours."""
    seat, claims, per_card = view.seat, play.claims, view.rules.per_card
    assert seat is not None
    chips: float = view.centre + per_card * sum(play.left) if play.out == seat else -per_card * play.left[seat]
    for horse, pot in view.pots.items():
        if horse not in claims:
            chips += pot / len(view.order)
        elif claims[horse] == seat:
            chips += pot
    return chips


def _lead(view: View, rng: Random) -> Card:
    assert view.seat is not None
    scores = dict.fromkeys(view.legal_leads, 0.0)
    position, deals = positions(view.rules), _possible_deals(view, rng)
    at_stake = view.centre + sum(view.pots.values()) + view.rules.per_card * sum(view.cards_left)
    playouts = tried = 0
    while len(scores) > 1 and playouts < _PLAYOUTS:
        for holders in islice(deals, _BATCH):
            for lead in scores:
                play = Play(view.rules, holders, view.cards_left, view.seat)
                play.run_from(position[lead])
                play.finish_at_random(rng.random)
                scores[lead] += worth(view, play)
        playouts += _BATCH * len(scores)
        tried += _BATCH
        floor = max(scores.values()) - _HOPELESS * at_stake * tried**0.5
        scores = {lead: score for lead, score in scores.items() if score >= floor}
    return max(scores, key=scores.__getitem__)


def _swap(view: View, rng: Random) -> bool:
    assert view.seat is not None
    exchange = bytes.maketrans(bytes([view.seat, NOBODY]), bytes([NOBODY, view.seat]))
    after = list(view.cards_left)
    after[view.seat] = len(DECK) - sum(after)
    gain = 0.0
    for holders in islice(_possible_deals(view, rng), _SWAP_DEALS):
        exchanged = bytearray(holders.translate(exchange))
        exchanged[SUIT_WIDTH - 1 :: SUIT_WIDTH] = [NOBODY] * len(SUITS)
        for sign, deal, left in ((1, bytes(exchanged), after), (-1, holders, list(view.cards_left))):
            play = Play(view.rules, deal, left, view.order[0])
            play.finish_at_random(rng.random)
            gain += sign * worth(view, play)
    return gain > 0


def _possible_deals(view: View, rng: Random) -> Iterator[bytes]:
    """Endless guesses at who holds each card that is still to be played."""
    assert view.seat is not None
    position = positions(view.rules)
    known = bytearray([NOBODY] * SUIT_WIDTH * len(SUITS))
    for card in view.hand:
        known[position[card]] = view.seat
    placed = {*view.hand, *view.discarded, *(card for run in view.runs for _seat, card in run)}
    placed.update(filter(None, (next_card(view.rules, run[-1][1]) for run in view.runs)))  # what stops reveal
    barred = _not_held(view)
    unseen = sorted((position[card] for card in DECK if card not in placed), key=lambda at: -len(barred[at]))
    awkward = [(at, barred[at]) for at in unseen if barred[at]]
    free = unseen[len(awkward) :]
    places = [seat for seat, left in enumerate(view.cards_left) if seat != view.seat for _card in range(left)]
    places += [NOBODY] * (len(unseen) - len(places))
    while True:
        holders, rest = known.copy(), sorted(places, key=lambda _seat: rng.random())
        for at, seats in awkward:
            # Now and then only barred seats have room. Such a guess is wrong in one card, and cheaper than another try.
            allowed = [seat for seat in rest if seat not in seats] or rest
            holders[at] = seat = allowed[int(rng.random() * len(allowed))]
            rest.remove(seat)
        if awkward:
            rest.sort(key=lambda _seat: rng.random())
        for at, seat in zip(free, rest, strict=True):
            holders[at] = seat
        yield bytes(holders)


def _not_held(view: View) -> defaultdict[int, set[int]]:
    """A leader has nothing lower in the suit led, and nothing in a suit that the rules would have made them prefer."""
    barred: defaultdict[int, set[int]] = defaultdict(set)
    position, rule, stopped = positions(view.rules), view.rules.after_stop, None
    for (seat, lead), *_rest in view.runs:
        preferred = [suit for suit in SUITS if reluctance(rule, stopped, suit) < reluctance(rule, stopped, lead[1])]
        for card, at in position.items():
            if seat != view.seat and (card[1] in preferred or (card[1] == lead[1] and at < position[lead])):
                barred[at].add(seat)
        stopped = lead[1]
    return barred
