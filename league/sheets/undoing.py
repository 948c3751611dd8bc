"""Undoing an import as a whole.

Its matches are voided, so their ledgers keep every transfer and its reversal. They also leave their nights, which lets
the nights, players and season that the import made be deleted, unless the club has used or changed them since.
"""

from collections.abc import Iterator, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.errors import Conflict
from league.locks import check_season_open, lock_whole_season
from league.models import Import, Night, Table, Tournament
from league.seasons.clearing import clear_away
from league.seasons.decisions import withdraw_decisions
from tables.facts import fact
from tables.history import record_change
from tables.records import withdraw_records
from tables.results import results_changed
from tables.settlement import settle_now

_AT_ONCE = 500  # ids in a query
_SETTLED_AT_ONCE = 45  # matches, which is one slice of settlement if they are final counts


def undo_import(import_id: int, by: str) -> Import:
    with transaction.atomic():
        undone = Import.objects.lock(import_id)  # before its season, which whoever undoes it first may delete
        if undone.undone_at:
            raise Conflict(_("Import %(number)s has been undone already."), number=import_id)
        if undone.season_id:
            check_season_open(lock_whole_season(undone.season_id))
        for ids in _slices(undone.match_ids, _AT_ONCE):
            _take_from_nights(ids)
        undone.undone_at = timezone.now()
        undone.save(update_fields=["undone_at"])
        record_change(
            by, fact("import_undone", number=import_id, count=len(undone.match_ids), season=undone.season_name)
        )
        withdraw_decisions(undone.made_json)
        Night.objects.filter(pk__in=undone.made_json.get("ended", ()), tables=None).update(over=False)
        clear_away(undone)
        results_changed()
    # Between these short transactions, tables can report. If we are stopped, the sweep finishes the work.
    for ids in _slices(undone.match_ids, _SETTLED_AT_ONCE):
        settle_now(ids)
    return undone


def undone_message(undone: Import) -> str:
    count = len(undone.match_ids)
    message = ngettext(
        "Import %(number)d into %(season)s is undone: %(count)d match is void.",
        "Import %(number)d into %(season)s is undone: %(count)d matches are void.",
        count,
    )
    return message % {"number": undone.pk, "season": undone.season_name, "count": count}


def _take_from_nights(match_ids: Sequence[int]) -> None:
    tables = Table.objects.filter(match__in=match_ids)
    if closed := tables.filter(night__status=Night.Status.CLOSED).select_related("night").first():
        raise Conflict(_("The night of %(night)s is closed. Reopen it to undo this import."), night=closed.night)
    withdraw_records(match_ids)
    Tournament.objects.filter(night__in=tables.filter(stage__isnull=False).values("night")).delete()
    tables.delete()


def _slices(ids: Sequence[int], size: int) -> Iterator[Sequence[int]]:
    return (ids[at : at + size] for at in range(0, len(ids), size))
