"""A seat's view as JSON. While a round is in play, every card in it comes from the engine's view for that seat."""

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.cards import face
from engine.dealt_round import DealtRound
from engine.events import DealOff, Json, Leave, RoundReport
from engine.match import judge
from engine.play import next_card
from engine.view import Stop, View
from tables import score_sheet
from tables.dealt import counting
from tables.dealt.game import Game
from tables.narration import announce, narrate, stakes, winnings


def seat_view(game: Game, seat: int | None) -> Json:
    match, state, deadline = game.match, game.state, game.table.deadline
    counts, in_words = counting.verdict(match, game.seats)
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
        "counts": counts,
        "counting": in_words,
        "counted_places": counting.counted_places(match, game.seats) if counts else None,
        "alone": game.alone,
        "leaving": [announce(Leave.kind, each, state.rounds_played + 1, _names(game)) for each in game.leaving],
        "last_deal": _last_deal(game),
        "round": game.round and _round(game, game.round, seat),
        "turn": game.turn,
        "decision": game.decision if seat in game.waiting_for else None,
        "waiting_for": game.waiting_for,
        "seconds_left": deadline and max(0, round((deadline - timezone.now()).total_seconds())),
        "hints": game.table.practice,
    }


def past_view(game: Game, seat: int | None, number: int) -> Json:
    """As at the end of a finished round, for a screen that follows the bots more slowly than they play."""
    step = score_sheet.find_round(game.match, number).step(game.match.rules)
    assert isinstance(step.event, RoundReport)
    return seat_view(game, seat) | {
        "status": "playing",
        "rounds_played": number,
        "chips": step.after.chips,
        "pots": step.after.pots,
        "round": _round(game, DealtRound.finished(step.before, step.event), seat),
        "turn": "",
        "waiting_for": [],
        **dict.fromkeys(("places", "counted_places", "last_deal", "decision", "seconds_left")),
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
        "name": seat.sitter,
        "bot": seat.bot or None,
        "took_part": seat.took_part,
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
        "stakes": stakes(dealt.state, dealt.bets, _names(game)),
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
        "text": winnings(judge(dealt.state, dealt.report()), _names(game)),
        "dummy": dealt.dummy,
        "salt": dealt.cards.salt,
    }


def _last_deal(game: Game) -> str | None:
    if game.match.rules.leftover != "deal_off" or not game.state.finished:
        return None
    entry = game.match.sheet.filter(kind=DealOff.kind).first()
    if not entry:
        return None
    taken = narrate(entry.step(game.match.rules), _names(game))
    return "\n".join([_("One last deal shares out the chips left on the horses."), taken])


def _names(game: Game) -> list[str]:
    return [seat.sitter for seat in game.seats]


def _why(view: View, stop: Stop, last: str) -> str:
    sentence = {
        "out": _("%(card)s was their last card."),
        "top": _("%(card)s is the top of the suit."),
        "played": _("%(card)s was played already."),
        "dummy": _("%(card)s is not in play."),
    }[stop]
    return sentence % {"card": face(last if stop == "out" else next_card(view.rules, last) or last)}
