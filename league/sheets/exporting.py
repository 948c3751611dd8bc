"""A season as files: its standings, its results as a sheet that imports back, and its matches as records."""

import json
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.models import Player, Season, Table
from league.names import MAX_NAME_LENGTH
from league.sheets.writing import Rows, csv_file, xlsx_file
from league.standings.rows import COLUMNS, season_standings
from tables.models import Match
from tables.records import record_of

FORMATS = {"results": ("csv", "xlsx"), "standings": ("csv", "xlsx"), "matches": ("jsonl",)}


def export_file(season: Season, what: str, extension: str) -> bytes:
    if extension not in FORMATS[what]:
        endings = " / ".join(f".{each}" for each in FORMATS[what])
        raise Refusal(_("To export %(what)s, name a file that ends in %(endings)s."), what=what, endings=endings)
    if what == "matches":
        return "".join(_records(season)).encode()
    rows = _results(season) if what == "results" else standings_rows(season)
    return csv_file(rows) if extension == "csv" else xlsx_file(rows)


def standings_rows(season: Season) -> Rows:
    return [COLUMNS, *(row[: len(COLUMNS)] for row in season_standings(season))]


def _finished(season: Season, *related: str) -> Iterator[tuple[Table, dict[int, Player]]]:
    """Each finished table, with its players by seat id."""
    players = Player.objects.in_bulk()
    tables = (
        Table.objects.filter(night__season=season, match__status=Match.Status.FINISHED)
        .select_related("night", "match")
        .prefetch_related("participations", "match__seats", *related)
        .order_by("night__date", "sitting", "number")
    )
    for table in tables.iterator(500):
        yield table, {each.seat_id: players[each.player_id] for each in table.participations.all()}


def _name(player: Player) -> str:
    """With its tag, unless that makes it too long to import; the ID tells namesakes apart either way."""
    return player.label if len(player.label) <= MAX_NAME_LENGTH else player.name


def _results(season: Season) -> Rows:
    yield ["date", "sitting", "table", "player", "chips", "place", "player_id", "starting_chips", "bot"]
    for table, players in _finished(season):
        state = table.match.state
        for seat, chips, place in zip(
            table.match.seats.all()[: state.seats], state.chips, state.places or (), strict=True
        ):
            player = players.get(seat.pk)
            yield [
                *(table.night.date, table.sitting, table.number),
                _name(player) if player else seat.label,
                chips if state.chips_known else None,
                place,
                player.pk if player else None,
                state.rules.chips,
                seat.bot or None,
            ]


def _records(season: Season) -> Iterator[str]:
    for table, players in _finished(season, "match__entries"):
        record = record_of(table.match)
        seats = tuple(
            replace(recorded, name=_name(player), id=str(player.pk)) if (player := players.get(seat.pk)) else recorded
            for recorded, seat in zip(record.players, table.match.seats.all()[: len(record.players)], strict=True)
        )
        record = replace(record, players=seats, date=table.night.date, sitting=table.sitting, table=table.number)
        yield json.dumps(record.to_json(), ensure_ascii=False, separators=(",", ":")) + "\n"
