"""These have a queue of their own. A nudge names a version, so that sending it twice starts only one chain."""

from celery import shared_task

from tables.dealt import dealing
from tables.nudges import nudge


@shared_task
def play(match_id: int, version: int) -> None:
    # People are served first, however many tables of bots are in the queue.
    for each, at_version in dict.fromkeys([*dealing.due_for_people(), (match_id, version)]):
        if following := dealing.play_slice(each, at_version):
            nudge(play, each, following)


@shared_task
def sweep() -> None:
    for match_id, version in dealing.overdue():
        nudge(play, match_id, version)
