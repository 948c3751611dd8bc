"""A tournament's next sitting: who is in it, how its stage seats them, and what its tables open with."""

import math
from collections.abc import Collection, Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.opening import FEWEST_SEATS
from engine.rules import MIN_SEATS
from league.formats import Format, Kind
from league.locks import lock_open_night
from league.models import Entrant, Night, Player, Sitting, Table
from league.models.stage import Name
from league.nights import draws
from league.nights.drafts import plan_night
from league.nights.draws import Draw, Settling
from league.nights.opening import open_table
from league.nights.seating.ranked import by_standing
from league.nights.seating.sizes import table_sizes
from league.nights.sittings import MOST_MINUTES
from league.standings.stages import Ranks, Step
from league.tournaments import levels
from league.tournaments.breaks import into_empty_seats, reseat
from league.tournaments.cuts import deal_seeds
from league.tournaments.room import TournamentRoom
from tables.matches import lock_matches, set_carried_on
from tables.results import results_changed
from tables.rules.pace import club_pace

TieAcrossTheCut = draws.TieAtTheCut  # as outside programs know it


class StageDraw(Draw):
    def __init__(self, cup: TournamentRoom) -> None:
        super().__init__(cup.room)
        self.cup, self.progress = cup, cup.progress
        self.step = cup.progress.upcoming or cup.progress.current or Step(0, 1)
        self.stage, self.format = self.step.stage, cup.stage_of(self.step)
        self.fewest = FEWEST_SEATS if cup.carries_over(self.step) else MIN_SEATS

    def check_ready(self) -> None:
        progress = self.progress
        if progress.missing and (not progress.upcoming or self.cup.needs_results(self.step)):
            late = progress.missing[0]
            table = next(table for table in self.cup.tables if table.match_id == late.match)
            if late.void:
                raise Conflict(_("%(table)s is void. Replay it, or take its sitting back."), table=table.title)
            raise Conflict(
                _("The next seating needs every result, and that of %(table)s is not in."), table=table.title
            )
        if not progress.upcoming:
            raise Conflict(_("The tournament is over: there is nothing more to seat."))
        if later := self.cup.goes_on_at:
            raise Conflict(
                _("The tournament continues on %(night)s, so its next sitting is seated there."), night=later
            )

    def candidates(self) -> Ranks:
        return self.cup.candidates(self.step)

    def seats(self) -> int | None:
        return self.format.players if self.step.step == 1 else None

    def seat(self, draft: Sitting) -> None:
        cup, step, seating = self.cup, self.step, draft.seating
        draft.stage, draft.step = step
        draft.name = name_of(cup.format, step.stage, len(seating.taken))
        draft.method = Sitting.Method.NIGHT_ORDER if cup.needs_results(step) else Sitting.Method.MIX
        draft.minutes = _minutes_for(cup.rules_for(step).rounds)
        seating.away = sorted(cup.still_in(step).keys() - seating.ranks.keys())
        if cup.carries_over(step):
            seating.tables = self._next_level(seating.taken)
            return
        drawn = set[int]()
        if self.format.kind != Kind.QUALIFYING:
            seating.tables, drawn = deal_seeds(seating.taken, self.format.table_size, draws.lot)
        elif self.format.seating == "standing":
            seating.tables, drawn = by_standing(seating.taken, self.format.table_size, draws.lot)
        else:
            players, to_come = [cup.players[each] for each in seating.taken], self.format.sittings - step.step + 1
            plan = plan_night(self.room, players, self.format.table_size, to_come, cup.tournament.evenings)
            seating.tables, *seating.later = plan
        if len(set(seating.taken.values())) > 1:  # if all are level, it goes without saying
            seating.drawn = sorted(drawn)
        for table in seating.tables:
            draws.lot.shuffle(table)  # seat 1 deals first

    def open_tables(self, sitting: Sitting, by: str) -> None:
        cup, seating = self.cup, sitting.seating.by_number
        if cup.carries_over(self.step) and sum(map(len, seating.values())) != len(sitting.seating.taken):
            raise Refusal(_("In a freeze-out, everyone with chips needs a seat. Seat again."))
        if not self.progress.tables:
            cup.tournament.entrants.all().delete()
            seeds = cup.seeds.items()
            Entrant.objects.bulk_create(Entrant(tournament=cup.tournament, player_id=who, seed=n) for who, n in seeds)
        rules, closed = cup.rules_for(self.step), cup.closed_before(self.step)
        openings = levels.openings(closed, seating, rules) if sitting.name == Name.LEVEL else {}
        for number, players in seating.items():
            open_table(
                self.night.pk,
                [cup.players[each] for each in players],
                by,
                rules=rules,
                first_dealer=levels.first_dealer(closed, number, players),
                sitting=sitting.number,
                number=number,
                stage=sitting,
                opening=openings.get(number),
                substitutes={cup.players[who]: cup.stand_ins[who] for who in players if who in cup.stand_ins},
            )

    def too_few(self, count: int) -> Refusal:
        return Conflict(_("Too few are here to play on: %(count)s."), count=count)

    def ranks_changed(self) -> str:
        return _("A result has changed since this seating was made.")

    def people(self) -> Mapping[int, Player]:
        return self.cup.players

    def is_for(self, draft: Sitting) -> bool:
        return (draft.stage, draft.step) == self.step

    def home_night(self) -> Night:
        return self.cup.tournament.night

    def _next_level(self, playing: Collection[int]) -> list[list[int]]:
        before = {table.number: table.players for table in self.cup.closed_before(self.step)}
        staying = {number: [who for who in players if who in playing] for number, players in before.items()}
        late = sorted({*playing} - {who for players in before.values() for who in players})
        seated = reseat(staying, self.format.table_size, draws.lot, late)
        return [into_empty_seats(before.get(at, ()), seated.get(at, [])) for at in range(1, max(seated) + 1)]


def draft_next(
    night: Night, by: str, chosen: Collection[int] = (), draw: bool = False, *, afresh: bool = False
) -> Sitting:
    """Replace the draft. `Settling` explains the arguments about a tie at the cut."""
    return draws.make_draft(StageDraw(TournamentRoom.of(night)), by, Settling(chosen, draw, afresh))


@transaction.atomic
def start_draft(night_id: int, draft_id: int, by: str) -> Sitting:
    cup = TournamentRoom.of(lock_open_night(night_id))
    draft = draws.named_draft(cup.room, draft_id)
    so_far = Table.objects.filter(night__in=cup.tournament.evenings, replaced=False)
    lock_matches(so_far.values_list("match", flat=True))  # before they are read, so that no correction slips in
    if draft.name == Name.LEVEL:
        set_carried_on(so_far.filter(stage=draft.stage, step=draft.step - 1).values_list("match", flat=True), True)
    sitting = draws.start(StageDraw(cup), draft, by)
    results_changed()
    return sitting


def name_of(format: Format, index: int, players: int) -> str:
    """What a stage is called, if so many play in it. Knockouts are named back from the final."""
    stage = format.stages[index]
    if stage.kind != Kind.KNOCKOUT:
        return Name.LEVEL if stage.kind == Kind.FREEZE_OUT else ""
    rest = Format(format.stages[index:])
    ends_in_a_final = len(table_sizes(max(rest.fields_for(players)[-1], MIN_SEATS), rest.stages[-1].table_size)) == 1
    if not ends_in_a_final or len(rest.stages) > 3 or any(each.kind != Kind.KNOCKOUT for each in rest.stages):
        return Name.HEAT
    return (Name.FINAL, Name.SEMI_FINAL, Name.QUARTER_FINAL)[len(rest.stages) - 1]


def _minutes_for(rounds: int | None) -> int:
    """For the clock: the rounds at the club's pace, up to the next five minutes."""
    return min(5 * math.ceil((rounds or 0) * club_pace().minutes / 5), MOST_MINUTES)
