from league.models.account import Invitation
from league.models.club import Club
from league.models.imports import Import
from league.models.membership import Adjustment, Membership
from league.models.night import Night, Participation, Table, TableCard
from league.models.player import Alias, Player, Practice
from league.models.programme import Arrival, Attendance, Programme, Sitting
from league.models.season import Season
from league.models.tournament import Entrant, Tournament

__all__ = [
    "Adjustment",
    "Alias",
    "Arrival",
    "Attendance",
    "Club",
    "Entrant",
    "Import",
    "Invitation",
    "Membership",
    "Night",
    "Participation",
    "Player",
    "Practice",
    "Programme",
    "Season",
    "Sitting",
    "Table",
    "TableCard",
    "Tournament",
]
