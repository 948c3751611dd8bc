"""Reading tournaments from the database, in a fixed few queries, for `stages` to put in order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import prefetch_related_objects

from engine.rules import Rules
from engine.state import MatchState
from league.models import Entrant, Participation, Table, Tournament
from league.standings.stages import Played, Progress
from tables.models import Match

Seated = Mapping[int, Sequence[tuple[int, int | None]]]  # each table's players by seat, with their settled places


def progress_of(tournament: Tournament) -> Progress:
    return read_progress([tournament])[tournament]


def read_progress(tournaments: Sequence[Tournament]) -> dict[Tournament, Progress]:
    if not tournaments:
        return {}
    prefetch_related_objects(tournaments, "night", "continuations")
    tables = Table.objects.filter(night__in=[night for each in tournaments for night in each.evenings])
    rows, seated = list(tables.select_related("match")), defaultdict(list)
    seats = Participation.objects.filter(table__in=tables).order_by("seat__number")
    for table, player, place in seats.values_list("table", "player", "seat__place"):
        seated[table].append((player, place))
    return progress_from(tournaments, rows, seated)


def progress_from(
    tournaments: Sequence[Tournament], tables: Iterable[Table], seated: Seated
) -> dict[Tournament, Progress]:
    """From tables that have been read already, in their usual order and with their matches."""
    played, entrants = _played(tables, seated), defaultdict(list)
    for entrant in Entrant.objects.filter(tournament__in=tournaments):
        entrants[entrant.tournament_id].append(entrant)
    return {
        each: Progress(
            each.format,
            [table for night in each.evenings for table in played[night.pk]],
            seeds={entrant.player_id: entrant.seed for entrant in entrants[each.pk] if entrant.seed},
            time_called=each.time_called,
            forfeited={entrant.player_id for entrant in entrants[each.pk] if entrant.forfeited},
        )
        for each in tournaments
    }


def _played(tables: Iterable[Table], seated: Seated) -> dict[int, list[Played]]:
    played: dict[int, list[Played]] = defaultdict(list)
    rules: dict[str, Rules] = {}  # most tables share theirs, and reading rules is slow
    for table in tables:
        if table.stage is None or table.replaced:
            continue
        match, key = table.match, repr(table.match.rules_json)
        state = MatchState.from_json(rules.get(key) or rules.setdefault(key, match.rules), match.state_json)
        own = seated.get(table.pk, [])[: state.seats]  # not a latecomer who waits for a round, or has only just come
        if len(own) == state.seats:
            void = match.status == Match.Status.VOID
            players, settled = [player for player, _place in own], void or all(place for _player, place in own)
            where = (table.sitting, table.stage, table.step, table.number)
            played[table.night_id].append(
                Played(match.pk, *where, players, state, void, settled, table.name, table.night_id)
            )
    return played
