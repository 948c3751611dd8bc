"""Making one player of two who are the same person."""

from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet, UniqueConstraint
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from league.models import Alias, Attendance, Night, Participation, Player, Table, Tournament
from league.models.stage import Name
from league.names import name_key
from league.nights.room import Room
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
    if tournament := _freeze_outs_of(duplicate).filter(pk__in=_freeze_outs_of(kept)).first():
        message = _("%(one)s and %(other)s each had a stack in one freeze-out (%(night)s), so they are two people.")
        raise Conflict(message, night=tournament.night, **names)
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
    present_at = _nights_where_one_is_present(duplicate, kept)
    _stay_a_member(duplicate, kept)
    relabel_seats(duplicate, kept.label)
    duplicate.participations.update(player=kept)
    duplicate.substitutions.update(substitute=kept)
    _move_the_rest(duplicate, kept)
    for night in present_at:
        _keep_present(night, kept)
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


def _freeze_outs_of(player: Player) -> QuerySet[Tournament]:
    nights = player.participations.filter(table__name=Name.LEVEL, table__replaced=False).values("table__night")
    return Tournament.objects.filter(Q(night__in=nights) | Q(continuations__night__in=nights))


def _nights_of(player: Player) -> QuerySet[Night]:
    """Those that they came to."""
    at_the_door = player.attendances.filter(here__isnull=False).values("night")
    return Night.objects.filter(Q(pk__in=at_the_door) | Q(pk__in=_tables_of(player).values("night")))


def _nights_where_one_is_present(duplicate: Player, kept: Player) -> list[Night]:
    both_came = _nights_of(duplicate).filter(pk__in=_nights_of(kept))
    return [night for night in both_came if any(each in Room(night, only=each).present for each in (duplicate, kept))]


def _keep_present(night: Night, player: Player) -> None:
    """The other record may have gone home, or left a match."""
    room = Room(night, only=player)
    if player not in room.present:
        left = place.table if (place := room.places.get(player)) and (place.gone or place.going) else None
        Attendance.objects.update_or_create(night=night, player=player, defaults={"here": True, "back_from": left})


def _stay_a_member(duplicate: Player, kept: Player) -> None:
    """A member has no row to say so. Wherever the kept player has been one, the duplicate doesn't make them a guest."""
    was_there = Q(season__in=_nights_of(kept).values("season")) | Q(season__in=kept.adjustments.values("season"))
    overruled = duplicate.memberships.filter(was_there)
    overruled.update(guest=False)
    overruled.filter(group="").delete()


def _move_the_rest(duplicate: Player, kept: Player) -> None:
    """Aliases, check-ins and whatever else points at a player. Where both have one, the model's `absorb` joins them."""
    for relation in Player._meta.related_objects:
        model, name = relation.field.model, relation.field.name
        theirs = model._default_manager.filter(**{name: duplicate})
        if once_per := unique_with(model, name):
            twins = {tuple(getattr(row, each) for each in once_per): row for row in theirs}
            for own in model._default_manager.filter(**{name: kept}):
                if twin := twins.get(tuple(getattr(own, each) for each in once_per)):
                    own.absorb(twin)  # type: ignore[attr-defined]
                    twin.delete()
                    own.save()
        theirs.update(**{name: kept})


def unique_with(model: type[Model], name: str) -> list[str]:
    """The other columns of the constraint that gives a player at most one row, if the model has one."""
    for constraint in model._meta.constraints:
        if isinstance(constraint, UniqueConstraint) and name in constraint.fields:
            return [model._meta.get_field(each).attname for each in constraint.fields if each != name]  # type: ignore[union-attr]
    return []
