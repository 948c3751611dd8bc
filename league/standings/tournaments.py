"""Reading tournaments from the database, in a fixed few queries, for `stages` to put in order."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from engine.rules import Rules
from engine.state import MatchState
from league.models import Entrant, Participation, Table, Tournament
from league.standings.stages import Played, Progress
from tables.models import Match


def progress_of(tournament: Tournament) -> Progress:
    return read_progress([tournament])[tournament]


def read_progress(tournaments: Sequence[Tournament]) -> dict[Tournament, Progress]:
    if not tournaments:
        return {}
    played = _played([each.night_id for each in tournaments])
    entrants = defaultdict(list)
    for entrant in Entrant.objects.filter(tournament__in=tournaments):
        entrants[entrant.tournament_id].append(entrant)
    return {
        each: Progress(
            each.format,
            played[each.night_id],
            seeds={entrant.player_id: entrant.seed for entrant in entrants[each.pk] if entrant.seed},
            time_called=each.time_called,
            forfeited={entrant.player_id for entrant in entrants[each.pk] if entrant.forfeited},
        )
        for each in tournaments
    }


def _played(nights: list[int]) -> dict[int, list[Played]]:
    tables = Table.objects.filter(night__in=nights, stage__isnull=False, replaced=False)
    # Seats past the state's are cut: those of latecomers who wait for a round, or came between these two queries.
    rows = list(tables.select_related("match").order_by("sitting", "number"))
    seats = Participation.objects.filter(table__in=tables).order_by("table", "seat__number")
    seated = {
        table: list(own) for table, own in groupby(seats.values_list("table", "player", "seat__place"), itemgetter(0))
    }
    played: dict[int, list[Played]] = defaultdict(list)
    rules: dict[str, Rules] = {}  # most tables share theirs, and reading rules is slow
    for table in rows:
        match, own = table.match, seated.get(table.pk, [])
        key = repr(match.rules_json)
        state = MatchState.from_json(rules.get(key) or rules.setdefault(key, match.rules), match.state_json)
        void = match.status == Match.Status.VOID
        if len(own) >= state.seats and table.stage is not None:
            players = [player for _table, player, _place in own[: state.seats]]
            settled = void or all(place for _table, _player, place in own[: state.seats])
            place = (table.sitting, table.stage, table.step, table.number)
            played[table.night_id].append(Played(match.pk, *place, players, state, void, settled, table.name))
    return played
