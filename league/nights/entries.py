"""Who may come into a tournament's evening, other than through its own draws."""

from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.formats import Kind
from league.models import Entrant, Night, Player, Table, Tournament
from league.models.stage import Name
from tables.models import Match


def check_no_tournament(night: Night) -> None:
    if Tournament.objects.at(night).exists():
        raise Conflict(_("This night is a tournament, so its tables are seated stage by stage."))


def check_may_join(table: Table, player: Player) -> None:
    if table.stage is None:
        return
    if not Tournament.objects.at(table.night_id).get().format.admits_latecomers(table.stage, table.step):
        raise Conflict(_("Entries have closed: latecomers can join only qualifying, or a freeze-out's first level."))
    if player.participations.filter(table__night=table.night_id, table__sitting=table.sitting, table__replaced=False):
        raise Conflict(_("%(name)s has already had a seat in this sitting."), name=player.label)


def check_may_swap(table: Table) -> None:
    if table.name == Name.LEVEL and table.step > 1:
        raise Conflict(_("These stacks were carried here by their owners. To change a name, take the level back."))


def note_arrival(night: Night, player: Player) -> None:
    """Someone who checks in during a freeze-out's first level is seated in the second."""
    tournament = Tournament.objects.at(night).first()
    if not tournament or tournament.format.stages[0].kind != Kind.FREEZE_OUT:
        return
    first_level = night.tables.filter(stage=0, step=1, match__status=Match.Status.PLAYING)
    if tournament.format.admits_latecomers(0, 1) and first_level.exists():
        Entrant.objects.update_or_create(tournament=tournament, player=player, defaults={"late": True})
