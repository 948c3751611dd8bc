"""Storing a file's results: all of them or none."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.errors import Conflict, Refusal
from engine.events import FinalCounts
from engine.records import Record, RecordedPlayer, read_record
from engine.rules import Rules
from league.locks import lock_whole_season
from league.models import Night, Participation, Season, Table
from league.names import checked_name
from league.seasons.starting import find_season
from league.sheets.people import People
from league.sheets.planning import Plan, plan_import
from league.sheets.results import Found, FoundTable, Problem
from tables.history import record_change
from tables.records import store_records
from tables.results import results_changed

_BATCH = 200  # matches held in memory at once, with their ledgers


class ImportRefused(Refusal):
    def __init__(self, problems: list[Problem]) -> None:
        count = len(problems)
        last = ngettext("Nothing was imported: %d problem.", "Nothing was imported: %d problems.", count) % count
        super().__init__("\n".join([*map(str, problems), last]))


def import_results(
    found: Found,
    season_name: str,
    by: str,
    choices: Mapping[str, int] | None = None,
    progress: Callable[[list[list[FoundTable]]], Iterable[list[FoundTable]]] = iter,
) -> tuple[Season, Plan]:
    """Store the tables that the season lacks, settled, with the nights and players they need."""
    try:
        with transaction.atomic():
            season = _locked_season(season_name)
            plan = plan_import(found, season, choices or {})
            if plan.problems:
                raise ImportRefused(plan.problems)
            if plan.new:
                _store(
                    plan, season, by, progress([plan.new[at : at + _BATCH] for at in range(0, len(plan.new), _BATCH)])
                )
            return season, plan
    except IntegrityError:
        raise Conflict(
            _("Someone added the same player or table meanwhile. Nothing was imported: try again.")
        ) from None


def summary(plan: Plan) -> str:
    counts = {"new": len(plan.new), "players": len(plan.people.new), "old": plan.already_stored}
    return _("New tables: %(new)d. New players: %(players)d. Tables already stored: %(old)d.") % counts


def _locked_season(name: str) -> Season:
    season = find_season(name)
    if not season:
        season = Season.objects.get_or_create(name=checked_name(name), defaults={"rules_json": Rules().to_json()})[0]
    return lock_whole_season(season.pk)


def _store(plan: Plan, season: Season, by: str, batches: Iterable[list[FoundTable]]) -> None:
    plan.people.store()
    Table.objects.filter(pk__in=plan.replacing).update(replaced=True)
    dates = sorted({table.date for table in plan.new})
    Night.objects.bulk_create([Night(season=season, date=date) for date in dates], 500, ignore_conflicts=True)
    nights = dict(season.nights.values_list("date", "pk"))
    rules = season.rules
    for batch in batches:
        tables = [Table(night_id=nights[each.date], sitting=each.sitting, number=each.number) for each in batch]
        records = [_record(each, plan.people, rules) for each in batch]
        stored = store_records(zip((table.title for table in tables), records, strict=True), by)
        participations = []
        for each, table, (match, seats) in zip(batch, tables, stored, strict=True):
            table.match = match
            participations += [
                Participation(table=table, seat=seat, player=person.player)
                for seat, person in zip(seats, map(plan.people.at, each.seats), strict=True)
                if person and person.player
            ]
        Table.objects.bulk_create(tables)
        Participation.objects.bulk_create(participations)
    record_change(by, _("Imported results into %s") % season.name, summary(plan))
    results_changed()


def _record(table: FoundTable, people: People, rules: Rules) -> Record:
    labels = [
        person.player.label if (person := people.at(seat)) and person.player else seat.name for seat in table.seats
    ]
    if table.record:
        record = read_record(json.loads(table.record))[0]
        players = (replace(player, name=label) for player, label in zip(record.players, labels, strict=True))
        return replace(record, players=tuple(players))
    start = table.seats[0].starting_chips
    chips = tuple(seat.chips for seat in table.seats if seat.chips is not None)
    counts = FinalCounts(
        chips=chips or None,
        left_on_horses=start * len(chips) - sum(chips),
        places=tuple(table.places) if table.seats[0].place else None,
    )
    seats = tuple(RecordedPlayer(label, seat.bot) for label, seat in zip(labels, table.seats, strict=True))
    return Record(replace(rules, chips=start), seats, 0, (counts,))
