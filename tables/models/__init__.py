from tables.models.dealt import DealtTable, SeatLink
from tables.models.history import Change
from tables.models.ledger import Revision, Transfer
from tables.models.match import Entry, Match, Seat, TableCode
from tables.models.waiting import EarlyCall, KeptReport, Receipt, WaitingEvent

__all__ = [
    "Change",
    "DealtTable",
    "EarlyCall",
    "Entry",
    "KeptReport",
    "Match",
    "Receipt",
    "Revision",
    "Seat",
    "SeatLink",
    "TableCode",
    "Transfer",
    "WaitingEvent",
]
