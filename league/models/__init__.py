from league.models.account import Invitation
from league.models.club import Club
from league.models.imports import Import
from league.models.membership import Adjustment, Membership
from league.models.money import BookLine, NightFees, SeasonFees, Treasury
from league.models.night import Night, Participation, Table, TableCard
from league.models.player import Alias, Player, Practice
from league.models.programme import Arrival, Attendance, NightPlan, Programme
from league.models.season import Season
from league.models.seating import Candidate, Sitting, TieBreak
from league.models.tournament import Continuation, Entrant, Tournament

__all__ = [
    "Adjustment",
    "Alias",
    "Arrival",
    "Attendance",
    "BookLine",
    "Candidate",
    "Club",
    "Continuation",
    "Entrant",
    "Import",
    "Invitation",
    "Membership",
    "Night",
    "NightFees",
    "NightPlan",
    "Participation",
    "Player",
    "Practice",
    "Programme",
    "Season",
    "SeasonFees",
    "Sitting",
    "Table",
    "TableCard",
    "TieBreak",
    "Tournament",
    "Treasury",
]
