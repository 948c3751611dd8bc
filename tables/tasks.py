from celery import shared_task

from tables import settlement
from tables.nudges import nudge
from tables.web.traffic import give_way

_GATHER_SECONDS = 0.05  # rounds that come in a burst are settled together, and don't each wait for the last one's lock
_MOST_SWEPT = 100  # the oldest; nudging all of a long backlog again and again would only lengthen it


def ask_for_settlement(match_id: int, dealt: bool) -> None:
    """A dealt table is settled in the bots' queue, so that however fast bots play, no played table waits for them."""
    if dealt:
        nudge(settle, match_id, dealt, queue="bots")
    else:
        nudge(settle, match_id, countdown=_GATHER_SECONDS)


@shared_task
def settle(match_id: int, dealt: bool = False) -> None:
    if dealt:
        give_way()
    if not settlement.settle_slice([match_id]):
        give_way()  # a long void or correction is many slices, and no table should wait behind them all
        ask_for_settlement(match_id, dealt)


@shared_task
def sweep() -> None:
    for match_id, dealt in settlement.unsettled().values_list("pk", "dealt")[:_MOST_SWEPT]:
        ask_for_settlement(match_id, dealt)
