from celery import shared_task

from tables import settlement
from tables.nudges import nudge


@shared_task
def settle(match_id: int) -> None:
    if not settlement.settle_slice([match_id]):
        nudge(settle, match_id)


@shared_task
def sweep() -> None:
    for match_id in settlement.unsettled_ids():
        nudge(settle, match_id)
