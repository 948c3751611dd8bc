"""The history as it is shown: a page of changes in a few queries, each correction with what was and what is."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from tables.facts import fetch_things
from tables.models import Change, Entry, Seat
from tables.narration import describe, heading

MOST_SHOWN = 20  # of the entries that one change struck out


class Shown(NamedTuple):
    heading: str
    text: str


class HistoryLine(NamedTuple):
    change: Change
    was: list[Shown]
    now: list[Shown]


def history_lines(page: Iterable[Change]) -> list[HistoryLine]:
    changes = list(page)
    things = fetch_things(stored for change in changes for stored in (change.by_fact, change.what_fact))
    was, now = (_entry_ids(changes, side) for side in ("was", "now"))
    # A line with no fact doesn't say which entries matter, so it shows the first that it struck out.
    struck = Entry.objects.filter(struck_by__in=[change.pk for change in changes if not change.what_fact])
    nth = Window(RowNumber(), partition_by=F("struck_by"), order_by="position")
    for pk, change_id in struck.annotate(nth=nth).filter(nth__lte=MOST_SHOWN).values_list("pk", "struck_by"):
        was[change_id].append(pk)
    entries = Entry.objects.defer("before_json").in_bulk([pk for ids in (*was.values(), *now.values()) for pk in ids])
    labels = defaultdict(list)
    for seat in Seat.objects.filter(match__in={e.match_id for e in entries.values()}).only("match", "label", "bot"):
        labels[seat.match_id].append(seat.name)

    def shown(ids: list[int]) -> list[Shown]:
        in_order = sorted((entries[pk] for pk in ids), key=lambda entry: entry.position)
        return [Shown(heading(each.kind, each.round), describe(each.event, labels[each.match_id])) for each in in_order]

    for change in changes:
        change.things = things
    return [HistoryLine(change, shown(was[change.pk]), shown(now[change.pk])) for change in changes]


def _entry_ids(changes: list[Change], side: str) -> dict[int, list[int]]:
    return {change.pk: list(change.what_fact["values"].get(side, [])) if change.what_fact else [] for change in changes}
