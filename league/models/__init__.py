from league.models.account import Invitation
from league.models.night import Night, Participation, Table, TableCard
from league.models.player import Alias, Player
from league.models.season import Season

__all__ = ["Alias", "Invitation", "Night", "Participation", "Player", "Season", "Table", "TableCard"]
