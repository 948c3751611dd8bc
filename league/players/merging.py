"""Making one player of two who are the same person."""

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from league.models import Alias, Participation, Player, Table
from league.names import name_key
from league.players.roster import relabel_seats
from tables.facts import Called, fact
from tables.history import merge_mentions, record_change
from tables.models import Match
from tables.results import results_changed


def check_mergeable(duplicate: Player, kept: Player) -> None:
    if duplicate == kept:
        raise Refusal(_("Choose two different players."))
    names = {"one": duplicate.label, "other": kept.label}
    if table := _tables_of(duplicate).filter(pk__in=_tables_of(kept)).select_related("night").first():
        message = _("%(one)s and %(other)s both sat at one table (%(night)s, %(table)s), so they are two people.")
        raise Conflict(message, night=table.night, table=table.title, **names)
    drawn = _tables_of(kept).filter(stage__isnull=False, replaced=False, night=OuterRef("night"))
    if table := _tables_of(duplicate).filter(Exists(drawn.filter(sitting=OuterRef("sitting"))), replaced=False).first():
        message = _("%(one)s and %(other)s both played in one sitting of a tournament (%(night)s), so are two people.")
        raise Conflict(message, night=table.night, **names)
    if all(_tables_of(player).filter(match__status=Match.Status.PLAYING).exists() for player in (duplicate, kept)):
        raise Conflict(_("%(one)s and %(other)s are both playing. Wait until their tables have finished."), **names)


@transaction.atomic
def merge_players(duplicate_id: int, kept_id: int, by: str) -> Player:
    """Give everything of the duplicate's to the kept player, who is from now on also found by the old spelling."""
    locked = Player.objects.select_for_update().order_by("pk").in_bulk([duplicate_id, kept_id])
    if not locked.keys() >= {duplicate_id, kept_id}:
        raise Conflict(_("One of these players has been merged or deleted already."))
    duplicate, kept = locked[duplicate_id], locked[kept_id]
    check_mergeable(duplicate, kept)
    relabel_seats(duplicate, kept.label)
    duplicate.participations.update(player=kept)
    duplicate.substitutions.update(substitute=kept)
    _move_the_rest(duplicate, kept)
    Alias.objects.update_or_create(key=name_key(duplicate.label), defaults={"player": kept})
    kept.contact = kept.contact or duplicate.contact
    kept.retired = kept.retired and duplicate.retired
    kept.save(update_fields=["contact", "retired"])
    merge_mentions(duplicate, kept)
    record_change(by, fact("players_merged", old=Called(kept, duplicate.label), new=kept))
    duplicate.delete()
    results_changed()
    return kept


def _tables_of(player: Player) -> QuerySet[Table]:
    seats = Participation.objects.filter(Q(player=player) | Q(substitute=player))
    return Table.objects.filter(pk__in=seats.values("table"))


def _move_the_rest(duplicate: Player, kept: Player) -> None:
    """Aliases, check-ins and whatever else points at a player. Where both have one, the kept player's stands."""
    for relation in Player._meta.related_objects:
        rows = relation.field.model._default_manager.filter(**{relation.field.name: duplicate})
        for pk in list(rows.values_list("pk", flat=True)):
            try:
                with transaction.atomic():
                    rows.filter(pk=pk).update(**{relation.field.name: kept})
            except IntegrityError:
                rows.filter(pk=pk).delete()
