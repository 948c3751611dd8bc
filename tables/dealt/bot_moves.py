"""Asking a bot for a move, without trusting it to give one."""

import logging
from concurrent.futures import ThreadPoolExecutor
from random import Random

from engine.bots import BOTS, at_random
from engine.dealt_round import DealtRound

THINKING_SECONDS = 2.0

_log = logging.getLogger(__name__)
_thinkers = ThreadPoolExecutor(max_workers=4, thread_name_prefix="bot")


def move_for(dealt: DealtRound, seat: int, bot: str, rng: Random) -> None:
    """A bot that fails, overruns or chooses something illegal makes a random legal move instead."""
    view = dealt.view(seat)
    try:
        dealt.decide(seat, _thinkers.submit(BOTS[bot], view, rng).result(THINKING_SECONDS))
    except Exception as error:
        # Only the kind of error: its message could name a hidden card.
        _log.warning("The bot %r made no %s (%s), so a random one was made.", bot, view.decision, type(error).__name__)
        dealt.decide(seat, at_random.choose(view, rng))
