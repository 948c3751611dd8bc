"""Continuing a tournament on another evening, and thinking better of it."""

import datetime

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from league.locks import check_season_open, lock_open_night, lock_season_of
from league.models import Continuation, Night, Sitting, Tournament
from league.nights.room import touch
from league.seasons.starting import open_night
from league.tournaments.room import TournamentRoom
from tables.facts import fact
from tables.history import record_change
from tables.results import results_changed


def lock_evenings(night_id: int) -> TournamentRoom:
    """The tournament that this night belongs to, with its season and so all its evenings locked."""
    check_season_open(lock_season_of(night_id))
    return TournamentRoom.of(Night.objects.get(pk=night_id))


def discard_drafts(tournament: Tournament) -> None:
    """At any of its evenings, which must be locked."""
    Sitting.objects.filter(night__in=tournament.evenings, number=None).delete()
    for night in tournament.evenings:
        touch(night)


def check_may_continue(cup: TournamentRoom) -> None:
    """It can be continued between any two sittings, from the last evening at which it was played or a later one."""
    progress = cup.progress
    if not progress.tables:
        raise Conflict(_("The tournament has not begun. To play it on another day, move the night."))
    if progress.missing:
        table = next(table for table in cup.tables if table.match_id == progress.missing[0].match)
        raise Conflict(
            _("It can continue another evening once every result is in, and that of %(table)s is not."),
            table=table.title,
        )
    if progress.finished:
        raise Conflict(_("The tournament is over: there is nothing more to seat."))
    _check_unplayed(_evenings_after(cup))


@transaction.atomic
def continue_at(night_id: int, later_id: int, by: str) -> bool:
    """The tournament goes on at the later night, and no longer at any other. Returns whether that is news."""
    cup = lock_evenings(night_id)
    later = Night.objects.get(pk=later_id)
    if _evenings_after(cup)[:1] == [later]:
        return False
    if later.season_id != cup.night.season_id or later.date <= cup.night.date:
        raise Refusal(
            _("A tournament goes on at a later night of the same season, and %(night)s is not one."), night=later
        )
    check_may_continue(cup)
    if Tournament.objects.at(later).exclude(pk=cup.tournament.pk).exists():
        raise Conflict(_("%(night)s has another tournament."), night=later)
    if later.tables.filter(replaced=False).exists():
        raise Conflict(_("%(night)s has tables already. Choose a night that has none."), night=later)
    lock_open_night(later_id)
    _drop_evenings_after(cup)
    Continuation.objects.create(tournament=cup.tournament, night=later)
    _tell_screens_and_calendars(later)
    record_change(by, fact("tournament_continued", night=cup.night, later=later))
    results_changed()
    return True


@transaction.atomic
def continue_on(night_id: int, date: datetime.date, by: str) -> Night:
    """At the season's night of that date, which is made if need be, at the same time and place as this one."""
    night = lock_evenings(night_id).night
    later, is_new = open_night(night.season, date)
    if is_new:
        Night.objects.filter(pk=later.pk).update(starts_at=night.starts_at, venue=night.venue, weight=night.weight)
    continue_at(night_id, later.pk, by)
    return later


@transaction.atomic
def stop_continuing(night_id: int, by: str) -> bool:
    """The later night is an ordinary one again. Returns whether there was one."""
    cup = lock_evenings(night_id)
    _check_unplayed(_evenings_after(cup))
    if dropped := _drop_evenings_after(cup):
        record_change(by, fact("tournament_not_continued", night=cup.night, later=dropped[0]))
        results_changed()
    return bool(dropped)


def _evenings_after(cup: TournamentRoom) -> list[Night]:
    return [night for night in cup.tournament.evenings if night.date > cup.night.date]


def _check_unplayed(nights: list[Night]) -> None:
    for night in nights:
        if night.tables.filter(replaced=False).exists():
            raise Conflict(
                _("The tournament has been continued on %(night)s. Take those sittings back first."), night=night
            )


def _drop_evenings_after(cup: TournamentRoom) -> list[Night]:
    """And any that was cancelled, which could otherwise come back between two others."""
    discard_drafts(cup.tournament)
    kept = [night for night in cup.tournament.evenings if night.date <= cup.night.date]
    dropped = [each.night for each in cup.tournament.continuations.exclude(night__in=kept).order_by("night__date")]
    cup.tournament.continuations.filter(night__in=dropped).delete()
    for night in dropped:
        _tell_screens_and_calendars(night)
    return dropped


def _tell_screens_and_calendars(night: Night) -> None:
    night.sittings.filter(number=None).delete()
    Night.objects.filter(pk=night.pk).update(sequence=F("sequence") + 1)
    touch(night)
