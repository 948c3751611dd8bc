"""A season as files: its standings, its results as a sheet that imports back, and its matches as records."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest

from django.utils.translation import gettext as _

from engine.errors import Refusal
from engine.records import Record
from league.models import Player, Season, Table
from league.seasons.decisions import decisions_of
from league.sheets import decisions
from league.sheets.packed_records import condensed, headings, packed
from league.sheets.tournaments import KEY, tournament_keys
from league.sheets.writing import Rows, csv_file, xlsx_file
from league.standings.groups import rows_to_export
from tables.models import Match
from tables.records import played_by_bot, record_of

FORMATS = {"results": ("csv", "xlsx"), "standings": ("csv", "xlsx"), "matches": ("jsonl",)}

_RESULT_HEADINGS = ("date", "sitting", "table", "player", "chips", "place", "player_id", "starting_chips", "bot")


def export_file(season: Season, what: str, extension: str) -> bytes:
    if extension not in FORMATS[what]:
        endings = " / ".join(f".{each}" for each in FORMATS[what])
        raise Refusal(_("To export %(what)s, name a file that ends in %(endings)s."), what=what, endings=endings)
    if what == "matches":
        return "".join(_records(season)).encode()
    rows = _with_decisions(season, _results(season)) if what == "results" else standings_rows(season)
    return csv_file(rows) if extension == "csv" else xlsx_file(rows, hidden=(decisions.KEY, "record_"))


def standings_rows(season: Season) -> Rows:
    return rows_to_export(season)


def _finished(season: Season, keys: Mapping[int, object], *related: str) -> Iterator[tuple[Table, dict[int, Player]]]:
    """Each finished table that counts, with its players by seat id. `keys` has the finished tournaments' matches."""
    players = Player.objects.in_bulk()
    tables = (
        Table.objects.filter(night__season=season, match__status=Match.Status.FINISHED)
        .select_related("night", "match")
        .prefetch_related("participations", "match__seats", *related)
        .order_by("night__date", "sitting", "number")
    )
    for table in tables.iterator(500):
        if table.stage is None or table.match_id in keys:
            absent = {seat.pk for seat in table.match.seats.all() if not seat.took_part}
            sat = [each for each in table.participations.all() if each.seat_id not in absent]
            yield table, {each.seat_id: players[each.player_id] for each in sat}


def _results(season: Season) -> Rows:
    keys = tournament_keys(season)
    records = {
        table.match_id: packed(condensed(_record(table, players), table.match.state).to_json() | {KEY: key})
        for table, players in (_finished(season, keys) if keys else ())
        if (key := keys.get(table.match_id))
    }
    more = headings(max(map(len, records.values()))) if records else []
    miscounts = Match.objects.filter(table__night__season=season, state_json__has_key="miscount").exists()
    yield [*_RESULT_HEADINGS, *["miscount"] * miscounts, *more]
    for table, players in _finished(season, keys):
        state, record = table.match.state, records.get(table.match_id, [])
        for seat, chips, place in zip(table.match.seats.all(), state.chips, state.places or (), strict=False):
            player = players.get(seat.pk)
            yield [
                *(table.night.date, table.sitting, table.number),
                player.exported_name if player else seat.label,
                chips if state.chips_known else None,
                place,
                player.pk if player else None,
                state.starting_chips(seat.number),
                played_by_bot(table.match, seat) or None,
                *[state.miscount or None] * miscounts,
                *([] if table.stage is None else [table.stage + 1]),
                *([] if seat.number else record),
            ]


def _with_decisions(season: Season, results: Rows) -> Rows:
    """In a last column, if there are any."""
    if not (cells := [json.dumps(item, ensure_ascii=False) for item in decisions_of(season)]):
        yield from results
        return
    rows = iter(results)
    header = next(rows)
    yield [*header, decisions.KEY]
    for row, cell in zip_longest(rows, cells):
        yield [*(row or ()), *[None] * (len(header) - len(row or ())), cell]


def _records(season: Season) -> Iterator[str]:
    keys, decided = tournament_keys(season), decisions_of(season)
    for table, players in _finished(season, keys, "match__entries"):
        data = _record(table, players).to_json() | ({KEY: keys[table.match_id]} if table.match_id in keys else {})
        if decided:
            data[decisions.KEY], decided = decided, []
        yield json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n"


def _record(table: Table, players: Mapping[int, Player]) -> Record:
    record = record_of(table.match)
    seats = tuple(
        replace(recorded, name=player.exported_name, id=str(player.pk))
        if (player := players.get(seat.pk))
        else recorded
        for recorded, seat in zip(record.players, table.match.seats.all(), strict=False)  # a latecomer may be waiting
    )
    return replace(record, players=seats, date=table.night.date, sitting=table.sitting, table=table.number)
