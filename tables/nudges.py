"""Telling a worker that something is due. The database holds the truth, so a lost nudge only waits for the sweep."""

import logging
from typing import Any

from celery import Task
from django.db import transaction
from kombu.exceptions import OperationalError

_log = logging.getLogger(__name__)


def nudge(task: "Task[Any, Any]", *arguments: int, **options: Any) -> None:
    """Queue `task` once the transaction has committed."""

    def send() -> None:
        try:
            task.apply_async(arguments, **options)
        except OperationalError as error:
            _log.warning("The broker is out of reach (%s); the sweep will pick up what is due.", error)

    transaction.on_commit(send, robust=True)
