from tables.models.dealt import DealtTable, SeatLink
from tables.models.history import Change
from tables.models.ledger import Revision, Transfer
from tables.models.match import Entry, Match, Seat, TableCode

__all__ = ["Change", "DealtTable", "Entry", "Match", "Revision", "Seat", "SeatLink", "TableCode", "Transfer"]
