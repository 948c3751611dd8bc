"""Storing a file's results: all of them or none.

On a laptop, every table in the hall waits for whoever holds the database's write lock. So the plan is made and the rows
are worked out first. Under the lock we only check that nothing the plan rests on has changed, and insert.
"""

import datetime
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Case, F, When
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.errors import Conflict, Refusal
from engine.events import FinalCounts
from engine.records import Record, RecordedPlayer, read_record
from engine.rules import Rules
from league.locks import lock_players, lock_whole_season
from league.models import Alias, Club, Import, Night, Participation, Player, Season, Table
from league.names import checked_name
from league.nights.closing import mark_over
from league.seasons.clearing import give_back_links
from league.seasons.current import club_today
from league.seasons.starting import find_season
from league.sheets.decisions import store_decisions
from league.sheets.people import People
from league.sheets.planning import Plan, plan_import, repeat_key
from league.sheets.remembering import answers_json
from league.sheets.results import Found, FoundTable, Problem, first_causes
from league.sheets.tournaments import store_tournaments
from tables.bulk import Rows
from tables.facts import fact
from tables.history import record_change
from tables.matches import void
from tables.models import Match
from tables.records import PreparedRecords
from tables.results import results_changed
from tables.settlement import settle_now

Progress = Callable[[list[list[FoundTable]]], Iterable[list[FoundTable]]]

LARGE = 7_200  # results; storing more holds up the hall for long enough to ask first

_BATCH = 200  # matches
_BATCHES_AHEAD = 25  # the rest of a larger file is worked out under the lock, as it would fill the memory
_ATTEMPTS = 4


class ImportRefused(Refusal):
    def __init__(self, problems: list[Problem]) -> None:
        problems = first_causes(problems)
        count = len(problems)
        lines = list(map(str, problems))
        if any(problem.source.row and not problem.question for problem in problems):
            lines.append(
                _("To import the rest, give --leave-out ROW, or --skip-faulty for every table with a problem.")
            )
        if all(problem.question for problem in problems):
            last = ngettext("Nothing was imported: %d question.", "Nothing was imported: %d questions.", count)
        else:
            last = ngettext("Nothing was imported: %d problem.", "Nothing was imported: %d problems.", count)
        super().__init__("\n".join([*lines, last % count]))


class _Batch(NamedTuple):
    tables: list[FoundTable]
    matches: PreparedRecords


def import_results(
    found: Found, season_name: str, by: str, choices: Mapping[str, int] | None = None, progress: Progress = iter
) -> tuple[Season, Plan]:
    """Store the tables that the season lacks, settled, with the nights and players they need."""
    for _attempt in range(_ATTEMPTS):
        season = find_season(season_name)
        grounds = _grounds(season, found)
        plan = plan_import(found, season, choices or {})
        if plan.problems:
            raise ImportRefused(plan.problems)
        if season and not plan.new:
            return season, plan
        batches = _prepared(plan, season.rules if season else Rules(), by, progress)
        ahead = list(islice(batches, _BATCHES_AHEAD))
        try:
            with transaction.atomic():
                made = season or Season.objects.create(name=checked_name(season_name), rules_json=Rules().to_json())
                locked = lock_whole_season(made.pk)
                lock_players([each.player for each in plan.people.everyone if each.player and not each.is_new])
                if _grounds(season and locked, found) == grounds:
                    _store(found, plan, locked, by, chain(ahead, batches), season_is_new=not season)
                    return locked, plan
                transaction.set_rollback(True)
        except (IntegrityError, Season.DoesNotExist):
            continue
    raise Conflict(_("Someone added the same player or table meanwhile. Nothing was imported: try again."))


def summary(plan: Plan) -> str:
    counts = {"new": len(plan.new), "players": len(plan.people.new), "old": plan.already_stored}
    return _("New tables: %(new)d. New players: %(players)d. Tables already stored: %(old)d.") % counts


def holds_up_play(results: float) -> bool:
    """Whether to ask before storing, or undoing, this many."""
    return results > LARGE and Match.objects.filter(status=Match.Status.PLAYING, table__isnull=False).exists()


def _grounds(season: Season | None, found: Found) -> list[object]:
    """All that a plan rests on. A round entered at a table that is still playing is none of it."""
    grounds: list[object] = [
        list(Player.objects.order_by("pk").values_list("pk", "name", "tag")),
        list(Alias.objects.order_by("pk").values_list("key", "player")),
    ]
    if not season or not found.tables:
        return grounds
    dates = [table.date for table in found.tables]
    nights = season.nights.filter(date__range=(min(dates), max(dates))).order_by("pk")
    version = Case(When(match__status=Match.Status.PLAYING, then=None), default=F("match__version"))
    return [
        *grounds,
        (season.closed, season.rules_json, season.imports.count()),
        list(nights.values_list("pk", "date", "status", "tournament")),
        list(Table.objects.filter(night__in=nights).order_by("pk").values_list("pk", version)),
    ]


def _prepared(plan: Plan, rules: Rules, by: str, progress: Progress) -> Iterator[_Batch]:
    plan.people.name_newcomers()
    if Club.current().one_match:
        plan.only_sitting = {table.date for table in plan.new} - {table.date for table in plan.new if table.sitting > 1}
    title = cache(lambda sitting, number, only: Table(sitting=sitting, number=number, only_sitting=only).title_fact)
    for tables in progress([plan.new[at : at + _BATCH] for at in range(0, len(plan.new), _BATCH)]):
        titles = (title(table.sitting, table.number, table.date in plan.only_sitting) for table in tables)
        records = (_record(table, plan.people, rules) for table in tables)
        yield _Batch(tables, PreparedRecords(zip(titles, records, strict=True), by))


def _store(found: Found, plan: Plan, season: Season, by: str, batches: Iterable[_Batch], season_is_new: bool) -> None:
    give_back_links([person.player for person in plan.people.new if person.player])
    made = plan.people.store()
    missing = sorted(old.match for old in plan.missing)
    voided = missing if found.answers.missing == "replace" else []
    for match_id in voided:
        void(match_id, by, _("Replaced by an import"))
    settle_now(voided)
    Table.objects.filter(pk__in=plan.replacing).update(replaced=True)
    nights = dict(season.nights.values_list("date", "pk"))
    dates = sorted({table.date for table in plan.new})
    new_nights = Night.objects.bulk_create([Night(season=season, date=day) for day in dates if day not in nights], 500)
    nights |= {night.date: night.pk for night in new_nights}
    match_ids = [pk for batch in batches for pk in _store_batch(batch, nights, plan)]
    store_tournaments(plan.new, nights, plan.people)
    under_way = dict(season.nights.filter(date__lt=club_today(), over=False).values_list("date", "pk"))
    mark_over(ended := [under_way[date] for date in dates if date in under_way])
    decided = store_decisions(found, season, plan.people, season_is_new)
    repeats = [(repeat_key(table), old.pk) for table, old in plan.repeats]
    plan.number = Import.objects.create(
        by=str(by),
        file_name=found.name[-200:],
        season=season,
        season_name=season.name,
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        made_json={
            **made,
            **decided,
            "matches": match_ids,
            "voided": voided,
            "ended": ended,
            "results": round(plan.size),
            "nights": [night.pk for night in new_nights] + decided["nights"],
            "seasons": [season.pk] * season_is_new,
        },
        answers_json=answers_json(found, repeats, plan.held, missing),
    ).pk
    record_change(by, fact("imported", count=len(match_ids), season=season, number=plan.number))
    results_changed()


def _store_batch(batch: _Batch, nights: Mapping[datetime.date, int], plan: Plan) -> list[int]:
    match_ids, seat_ids = batch.matches.store()
    tables, participations, seats = Rows(Table), Rows(Participation), iter(seat_ids)
    for at, (table, match_id) in enumerate(zip(batch.tables, match_ids, strict=True)):
        numbers = {"sitting": table.sitting, "number": table.number, "only_sitting": table.date in plan.only_sitting}
        tables.add(night_id=nights[table.date], match_id=match_id, **numbers)
        for seat in table.seats:
            seat_id, person = next(seats), plan.people.at(seat)
            if person and person.player:
                participations.add(table_id=at, seat_id=seat_id, player_id=person.player.pk)
    participations.insert(table_id=tables.insert())
    return match_ids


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
        left_on_horses=table.tally.shortfall + table.miscount if chips else 0,
        places=tuple(table.places) if table.seats[0].place else None,
        miscount=bool(chips and table.miscount),
    )
    seats = tuple(RecordedPlayer(label, seat.bot) for label, seat in zip(labels, table.seats, strict=True))
    return Record(rules if start == rules.chips else replace(rules, chips=start), seats, 0, (counts,))
