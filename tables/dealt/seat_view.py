"""A seat's view as JSON. While a round is in play, every card in it comes from the engine's view for that seat."""

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.cards import face
from engine.dealt_round import DealtRound
from engine.events import DealOff, Json
from engine.match import judge
from engine.play import next_card
from engine.view import Stop, View
from tables.dealt.game import Game
from tables.narration import narrate


def seat_view(game: Game, seat: int | None) -> Json:
    match, state, deadline = game.match, game.state, game.table.deadline
    return {
        "version": match.version,
        "status": "paused" if game.paused else "closed" if match.closed and not state.finished else match.status,
        "seat": seat,
        "seats": [_seat(game, number) for number in range(state.seats)],
        "rules": match.rules_json,
        "rounds_played": state.rounds_played,
        "chips": state.chips,
        "pots": state.pots,
        "places": state.places if match.status == match.Status.FINISHED else None,
        "last_deal": _last_deal(game),
        "round": game.round and _round(game, game.round, seat),
        "turn": game.turn,
        "decision": game.decision if seat in game.waiting_for else None,
        "waiting_for": game.waiting_for,
        "seconds_left": deadline and max(0, round((deadline - timezone.now()).total_seconds())),
        "hints": game.table.practice,
    }


def plays(view: View, pots: dict[str, int]) -> list[Json]:
    """Each card played, with what it won from `pots` and, at the end of a run, why the run stopped."""
    listed: list[Json] = []
    for run, stop in zip(view.runs, view.stops, strict=True):
        listed += ({"seat": seat, "card": card, "won": pots.get(card, 0), "stop": None} for seat, card in run)
        listed[-1] |= {"stop": stop, "why": _why(view, stop, run[-1][1])}
    return listed


def _seat(game: Game, number: int) -> Json:
    seat, link = game.seats[number], game.people.get(number)
    return {
        "name": seat.label,
        "bot": seat.bot or None,
        "arrived": not link or bool(link.device),
        "away": bool(link and link.away),
        "moved_in": link.moved_in if link else [],
    }


def _round(game: Game, dealt: DealtRound, seat: int | None) -> Json:
    view = dealt.view(seat)
    return {
        "number": dealt.state.rounds_played + 1,
        "commitment": dealt.cards.commitment,
        "order": view.order,
        "dealer": view.order[-1],
        "bets": dealt.bets,
        "chips": view.chips,
        "pots": view.pots,
        "centre": view.centre,
        "cards_left": view.cards_left,
        "swapped": view.swapped,
        "plays": plays(view, dealt.stakes_on_horses),
        "hand": view.hand,
        "discarded": view.discarded,
        "to_bet": view.to_bet,
        "legal_leads": view.legal_leads,
        "result": _result(game, dealt) if dealt.decision is None else None,
    }


def _result(game: Game, dealt: DealtRound) -> Json:
    return {
        "text": narrate(judge(dealt.state, dealt.report()), [seat.label for seat in game.seats]),
        "dummy": dealt.dummy,
        "salt": dealt.cards.salt,
    }


def _last_deal(game: Game) -> str | None:
    if game.match.rules.leftover != "deal_off" or not game.state.finished:
        return None
    entry = game.match.sheet.filter(kind=DealOff.kind).first()
    return narrate(entry.step(game.match.rules), [seat.label for seat in game.seats]) if entry else None


def _why(view: View, stop: Stop, last: str) -> str:
    sentence = {
        "out": _("%(card)s was their last card."),
        "top": _("%(card)s is the top of the suit."),
        "played": _("%(card)s was played already."),
        "dummy": _("%(card)s is not in play."),
    }[stop]
    return sentence % {"card": face(last if stop == "out" else next_card(view.rules, last) or last)}
