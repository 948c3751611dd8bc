"""Tournaments in and out of files.

Each of a finished tournament's match records has the key `tournament`, which says where its table stood. A results
sheet can't say as much in its usual columns, so there each such table carries its record too: see `packed_records`.
Those of one that took several evenings also have the date of the first, as `began`.
"""

import datetime
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from engine import fields
from engine.errors import Refusal
from engine.records import MAX_TABLE_NUMBER, read_record
from league.formats import Format, Kind
from league.models import Continuation, Entrant, Season, Table, Tournament
from league.models.stage import Name
from league.models.tournament import MAX_TOURNAMENT_NAME
from league.names import checked_name
from league.sheets.people import People
from league.sheets.results import FoundTable, Problem
from league.standings.stages import Played, Progress
from league.standings.tournaments import read_progress
from league.tournaments.audit import carry_problems
from league.tournaments.drafting import name_of
from tables.models import Match

KEY = "tournament"


class _Found(NamedTuple):
    """A tournament that a file holds. Its players are their identities in the file."""

    tables: list[FoundTable]
    format_json: Any
    progress: Progress
    late: set[Any]
    name: str


def tournament_keys(season: Season) -> dict[int, dict[str, Any]]:
    """The value of `tournament` for each match, by id. An unfinished tournament counts for nothing, and has none."""
    keys = {}
    late = set(Entrant.objects.filter(tournament__night__season=season, late=True).values_list("tournament", "player"))
    for tournament, progress in read_progress(list(Tournament.objects.filter(night__season=season))).items():
        tables = [table for table in progress.tables if table.counts] if progress.finished else []
        dates = [night.date for night in tournament.evenings if any(table.night == night.pk for table in tables)]
        about = {"name": tournament.name, "began": dates[0].isoformat() if len(dates) > 1 else ""}
        for table in tables:
            keys[table.match] = {name: value for name, value in about.items() if value} | {
                "format": tournament.format_json,
                "tables": len(tables),
                "time_called": progress.time_called or tables[-1] not in progress.latest,
                "stage": table.stage,
                "step": table.step,
                "seeds": [progress.seeds.get(player) for player in table.players],
                "late": [(tournament.pk, player) in late for player in table.players],
                "forfeited": [player in progress.forfeited for player in table.players],
            }
    return keys


def tournament_problems(tables: list[FoundTable], season: Season | None) -> Iterator[Problem]:
    """Of the tables that an import would add. A tournament comes whole, and has its nights to itself."""
    held = list(Tournament.objects.filter(night__season=season).select_related("night")) if season else []
    taken, has_decider = (
        {night.date for each in held for night in each.evenings},
        any(each.format.decides_title for each in held),
    )
    for own in _by_tournament(tables):
        dates = {table.date for table in own}
        if dates & taken:
            yield own[0].problem(_("this night is a tournament, so no table can be added to it."))
        elif any(map(_key_of, own)):
            try:
                found = _read(own)
                if Table.objects.filter(night__season=season, night__date__in=dates, replaced=False).exists():
                    raise Refusal(_("The club has other tables on this night."))
                if has_decider and found.progress.format.decides_title:
                    raise Refusal(_("Another tournament already decides this season's title."))
                has_decider |= found.progress.format.decides_title
            except Refusal as refusal:
                yield own[0].problem(_("its tournament can't be imported. %(why)s") % {"why": refusal.explain(_)})


def store_tournaments(tables: list[FoundTable], nights: Mapping[datetime.date, int], people: People) -> None:
    """Once their tables are stored."""
    for own in _by_tournament(filter(_key_of, tables)):
        _tables, format_json, progress, late, name = _read(own)
        first, *later = evenings = [nights[date] for date in sorted({table.date for table in own})]
        tournament = Tournament.objects.create(
            night_id=first, name=name, format_json=format_json, time_called=progress.time_called, announced=True
        )
        Continuation.objects.bulk_create(Continuation(tournament=tournament, night_id=night) for night in later)
        players = {seat.identity: person.player for t in own for seat in t.seats if (person := people.at(seat))}
        entrants = {
            player: Entrant(
                tournament=tournament,
                player=player,
                seed=progress.seeds.get(who),  # type: ignore[call-overload]
                late=who in late,
                forfeited=who in progress.forfeited,
            )
            for who, player in players.items()
            if player
        }
        Entrant.objects.bulk_create(entrants.values())
        stored = Table.objects.filter(night__in=evenings, replaced=False)
        for table, played in zip(stored.order_by("night__date", "sitting", "number"), progress.tables, strict=True):
            table.stage, table.step = played.stage, played.step
            table.name = name_of(progress.format, played.stage, len(progress.merits(played.stage)))
            table.save()
            title, carried_on = table.title_fact, table.name == Name.LEVEL and played not in progress.latest
            Match.objects.filter(pk=table.match_id).update(title_fact=title.json, carried_on=carried_on)


def _by_tournament(tables: Iterable[FoundTable]) -> list[list[FoundTable]]:
    """By date, but with the evenings of one tournament together."""
    by_date, together = defaultdict(list), defaultdict[str, list[FoundTable]](list)
    for table in tables:
        by_date[table.date].append(table)
    for date, own in by_date.items():
        key = _key_of(own[0])
        together[str(key.get("began", date) if isinstance(key, dict) else date)] += own
    return list(together.values())


def _key_of(table: FoundTable) -> Any:
    return json.loads(table.record).get(KEY) if f'"{KEY}"' in table.record else None


def _read(tables: list[FoundTable]) -> _Found:
    tables = sorted(tables, key=lambda table: (table.date, table.sitting, table.number))
    records = [json.loads(table.record or "{}") for table in tables]
    keys = [fields.mapping(record.get(KEY, {}), KEY) for record in records]
    shared = {name: keys[0].get(name) for name in ("format", "tables", "time_called", "name", "began")}
    if shared["tables"] != len(tables) or any({name: key.get(name) for name in shared} != shared for key in keys):
        raise Refusal(_("It needs all of its tables, and no others on that date."))
    called = checked_name(fields.text(shared["name"], "name"), MAX_TOURNAMENT_NAME) if shared["name"] else ""
    format = Format.from_json(shared["format"])
    played: list[Played] = []
    marked: dict[str, dict[Any, Any]] = {"seeds": {}, "late": {}, "forfeited": {}}
    for table, record, key in zip(tables, records, keys, strict=True):
        players: list[Any] = [seat.identity for seat in table.seats]
        stage = fields.whole(key.get("stage"), "stage", 0, len(format.stages) - 1)
        step, state = fields.whole(key.get("step"), "step", 1, MAX_TABLE_NUMBER), read_record(record)[1]
        carried = format.stages[stage].kind == Kind.FREEZE_OUT
        if any(seat.bot for seat in table.seats) or not state.chips_known or carried != bool(state.opening):
            raise Refusal(_("%(table)s can't have been played in its stage."), table=table)
        played.append(Played(0, table.sitting, stage, step, table.number, players, state))
        for name, values in marked.items():
            values |= {who: v for who, v in zip(players, fields.listed(key.get(name), name), strict=False) if v}
    seeds = {who: fields.whole(seed, "seeds", 1) for who, seed in marked["seeds"].items()}
    progress = Progress(
        format, played, seeds, fields.flag(shared["time_called"], "time_called"), {*marked["forfeited"]}
    )
    steps = [(table.stage, table.step) for table in played]
    seats = [(table.stage, table.step, who) for table in played for who in table.players]
    if steps != sorted(steps) or len(set(seats)) != len(seats) or not progress.finished:
        raise Refusal(_("Its tables don't add up to a finished tournament."))
    if any(carry_problems(progress, marked["late"])):
        raise Refusal(_("A level doesn't open with what the one before closed with."))
    return _Found(tables, shared["format"], progress, {*marked["late"]}, called)
