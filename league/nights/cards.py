"""The cards that stand on a night's tables, each with the code that lets a phone score there."""

from django.db import transaction

from engine.rules import MIN_SEATS
from league.locks import lock_open_night
from league.models import TableCard
from league.nights.opening import table_code
from league.nights.seating.sizes import MOST_PLAYERS
from tables.codes import renew_code
from tables.facts import fact
from tables.history import record_change

MOST_CARDS = MOST_PLAYERS // MIN_SEATS


@transaction.atomic
def make_cards(night_id: int, tables: int) -> None:
    """Ahead of the tables themselves, so that they can be printed. Those that exist keep their codes."""
    night = lock_open_night(night_id)
    for number in range(1, tables + 1):
        table_code(night, number)


@transaction.atomic
def renew_card(card: TableCard, by: str) -> None:
    renew_code(card.code)
    record_change(by, fact("code_renewed", number=card.number, night=card.night))
