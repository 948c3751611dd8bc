"""What a person, or a program, does in a seat."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from engine import fields
from engine.cards import read_card
from engine.errors import Conflict, Refusal
from engine.events import Json, read_bet
from engine.view import Choice
from tables import score_sheet
from tables.dealt import hints
from tables.dealt.game import Game
from tables.dealt.tasks import play
from tables.models import Match
from tables.nudges import nudge

_READERS: dict[str, Callable[[object, str], Choice]] = {
    "bet": lambda value, _field: read_bet(value),
    "swap": fields.flag,
    "lead": read_card,
}


@contextmanager
def changing(match_id: int) -> Iterator[Game]:
    """The table under its lock. Afterwards it is saved, and a worker is told if there is something to do."""
    game = Game(Match.objects.lock(match_id))
    yield game
    game.save()
    if game.has_work:
        nudge(play, match_id, game.match.version)


@transaction.atomic
def make_move(match_id: int, seat: int, move: Json) -> Game:
    """`move` has the view's `turn`, and the answer under the name of the view's `decision`."""
    turn = fields.text(fields.required(move, "turn"), "turn")
    with changing(match_id) as game:
        score_sheet.check_open(game.match)
        game.people[seat].away = False
        if turn != game.turn or seat not in game.waiting_for or not game.decision:
            raise Conflict(_("The game has moved on, so that move was not made."))
        if game.decision == "next":
            game.ready.append(seat)
        else:
            try:
                game.decide(seat, _READERS[game.decision](fields.required(move, game.decision), game.decision))
            except Refusal as refusal:
                raise refusal.naming(game.match.labels) from None
        if not (sat := game.seats[seat]).took_part:
            sat.took_part = True
            sat.save(update_fields=["took_part"])
    return game


@transaction.atomic
def set_away(match_id: int, seat: int, away: bool) -> Game:
    with changing(match_id) as game:
        game.people[seat].away = away
    return game


@transaction.atomic
def make_last_deal(match_id: int) -> Match:
    """Without waiting for a worker, so that the players of a match that has been ended are free at once."""
    with changing(match_id) as game:
        if game.state.deal_off_due:
            game.step()
    return game.match


def hint(game: Game, seat: int) -> Choice:
    return explained_hint(game, seat)[0]


def explained_hint(game: Game, seat: int) -> tuple[Choice, str]:
    """A good move and why, from only what the seat sees."""
    if not game.table.practice:
        raise Conflict(_("Hints are given only at practice tables."))
    if not game.round or not (view := game.round.view(seat)).decision:
        raise Conflict(_("It is not your move."))
    return hints.advise(view, Random(game.turn))
