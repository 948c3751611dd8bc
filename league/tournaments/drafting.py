"""The draft of a tournament's next sitting, and starting it.

A draft is a night's `Sitting`. Its `tables` has an empty list for each number that a freeze-out has broken, and its
`cut` says how its players were chosen: `ranks`, which are [player, rank] of all the candidates; `tied`, who were level
for the last seats; and `by_lot`, whether lots or the organiser parted those.
"""

import math
from collections.abc import Collection
from random import SystemRandom

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.errors import Conflict, Refusal
from engine.opening import FEWEST_SEATS
from engine.rules import MIN_SEATS
from league.formats import Format, Kind
from league.locks import lock_open_night
from league.models import Entrant, Night, Player, Sitting
from league.models.stage import Name, table_name
from league.nights import reseating
from league.nights.cards import make_cards
from league.nights.drafts import discard_draft, plan_night
from league.nights.opening import open_table
from league.nights.room import by_name, touch
from league.nights.seating.ranked import Cut, by_standing, cut_to
from league.nights.seating.sizes import table_sizes
from league.nights.sittings import MOST_MINUTES
from league.standings.stages import Ranks, Step
from league.tournaments import levels
from league.tournaments.breaks import reseat
from league.tournaments.cuts import deal_seeds
from league.tournaments.room import TournamentRoom, cut_of
from tables.facts import fact
from tables.history import record_change
from tables.matches import lock_matches, set_carried_on
from tables.results import results_changed
from tables.rules.pace import club_pace

_lot = SystemRandom()


class TieAcrossTheCut(Conflict):
    def __init__(self, cut: Cut, players: list[Player]) -> None:
        message = ngettext(
            "%(names)s are level, and there is one seat left for them. Choose who goes through, or draw lots.",
            "%(names)s are level, and there are %(seats)s seats left for them. Choose who goes through, or draw lots.",
            cut.seats_left,
        )
        super().__init__(message, names=", ".join(map(str, players)), seats=cut.seats_left)
        self.seats, self.players = cut.seats_left, players


def next_step(event: TournamentRoom) -> Step:
    """The sitting that can be seated now. Refuses, with the reason, if there is none."""
    progress, step = event.progress, event.progress.upcoming
    if progress.missing and (not step or event.needs_results(step)):
        late = progress.missing[0]
        table = next(table for table in event.room.tables if table.match_id == late.match)
        if late.void:
            raise Conflict(_("%(table)s is void. Replay it, or take its sitting back."), table=table.title)
        raise Conflict(_("The next seating needs every result, and that of %(table)s is not in."), table=table.title)
    if not step:
        raise Conflict(_("The tournament is over: there is nothing more to seat."))
    return step


def draft_next(night: Night, by: str, chosen: Collection[int] = (), draw: bool = False) -> Sitting:
    """Replace the draft. A tie at the cut is refused unless the organiser has `chosen`, or says to `draw` lots."""
    event = TournamentRoom.of(night)
    step = next_step(event)
    stage, ranks = event.stage_of(step), event.candidates(step)
    if len(ranks) < fewest_for(event, step):
        raise Conflict(_("Too few are here to play on: %(count)s."), count=len(ranks))
    cut = cut_to(ranks, (step.step == 1 and stage.players) or len(ranks))
    winners = _lot.sample(cut.tied, cut.seats_left) if draw else [each for each in cut.tied if each in chosen]
    if cut.tied and (len(winners) != cut.seats_left or not {*cut.through, *cut.tied}.issuperset(chosen)):
        raise TieAcrossTheCut(cut, by_name(event.players[each] for each in cut.tied))
    taken = {player: ranks[player] for player in cut.through + winners}
    draft = Sitting(
        night=night,
        stage=step.stage,
        step=step.step,
        name=name_of(event.format, step.stage, len(taken)),
        method=Sitting.Method.NIGHT_ORDER if event.needs_results(step) else Sitting.Method.MIX,
        made_for=sorted(map(list, taken.items())),
        cut={"ranks": sorted(map(list, ranks.items())), "tied": cut.tied, "by_lot": draw},
        minutes=_minutes_for(event.rules_for(step).rounds),
    )
    _seat(event, step, draft, taken)
    with transaction.atomic():
        discard_draft(night.pk)
        draft.save()
        make_cards(night.pk, len(draft.tables))
        if cut.tied:
            people = {"winners": winners, "tied": cut.tied}
            named = {key: [event.players[each] for each in ids] for key, ids in people.items()}
            kind = "drew_for_stage" if draw else "chose_for_stage"
            record_change(by, fact(kind, night=night, stage=step.stage + 1, **named))
    return draft


def out_of_date(event: TournamentRoom, draft: Sitting) -> str:
    """What has changed since the draft was made, or nothing."""
    try:
        step = next_step(event)
    except Conflict as conflict:
        return conflict.explain(_)
    then, now = dict(cut_of(draft)["ranks"]), event.candidates(step)
    if step == (draft.stage, draft.step) and then == now:
        return ""
    if then.keys() != now.keys():
        return _("Who is here to play has changed since this seating was made.")
    return _("A result has changed since this seating was made.")


@transaction.atomic
def start_draft(night_id: int, draft_id: int, by: str) -> Sitting:
    """Open all the draft's tables, or none. The draft is named, so that only the one that was looked at starts."""
    night = lock_open_night(night_id)
    sitting = night.sittings.filter(pk=draft_id, number=None).first()
    if not sitting or sitting.stage is None:
        raise Conflict(_("That seating has been started or replaced already."))
    step = Step(sitting.stage, sitting.step)
    lock_matches(night.tables.filter(replaced=False).values_list("match", flat=True))  # no correction may slip in
    if sitting.name == Name.LEVEL:
        before = night.tables.filter(stage=step.stage, step=step.step - 1, replaced=False)
        set_carried_on(before.values_list("match", flat=True), True)
    event = TournamentRoom.of(night)
    if change := out_of_date(event, sitting):
        raise Conflict(_("%(change)s Seat again before you start."), change=change)
    seating = seating_of(sitting)
    _check_tables(event, step, sitting, seating)
    if not event.progress.tables:
        Entrant.objects.bulk_create(
            Entrant(tournament=event.tournament, player_id=player, seed=seed) for player, seed in event.seeds.items()
        )
    sitting.number = event.room.sitting_number + 1
    _open_tables(event, step, sitting, seating, by)
    sitting.clock_from = timezone.now()
    sitting.save()
    record_change(by, fact("sitting_started", number=sitting.number, night=night))
    touch(night)
    results_changed()
    return sitting


def seating_of(sitting: Sitting) -> dict[int, list[int]]:
    return {number: players for number, players in enumerate(sitting.tables, 1) if players}


def fewest_for(event: TournamentRoom, step: Step) -> int:
    return FEWEST_SEATS if event.carries_over(step) else MIN_SEATS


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


def _seat(event: TournamentRoom, step: Step, draft: Sitting, taken: Ranks) -> None:
    stage, drawn = event.stage_of(step), set[int]()
    if event.carries_over(step):
        closed = event.closed_before(step)
        staying = {table.number: [who for who in table.players if who in taken] for table in closed}
        late = sorted(taken.keys() - {who for table in closed for who in table.players})
        seated = reseat(staying, stage.table_size, _lot, late)
        draft.tables = [seated.get(number, []) for number in range(1, max(seated) + 1)]
        return
    if stage.kind != Kind.QUALIFYING:
        draft.tables, drawn = deal_seeds(taken, stage.table_size, _lot)
    elif stage.seating == "standing":
        draft.tables, drawn = by_standing(taken, stage.table_size, _lot)
    else:
        players = [event.players[each] for each in taken]
        draft.tables, *draft.later = plan_night(event.room, players, stage.table_size, stage.sittings - step.step + 1)
    draft.drawn = sorted(drawn) if len(set(taken.values())) > 1 else []  # if all are level, it goes without saying
    for table in draft.tables:
        _lot.shuffle(table)  # seat 1 deals first


def _minutes_for(rounds: int | None) -> int:
    """For the clock: the rounds at the club's pace, up to the next five minutes."""
    return min(5 * math.ceil((rounds or 0) * club_pace().minutes / 5), MOST_MINUTES)


def _check_tables(event: TournamentRoom, step: Step, sitting: Sitting, seating: levels.Seating) -> None:
    if not seating:
        raise Refusal(_("Nobody has a seat in this draft."))
    for number, players in seating.items():
        if len(players) < fewest_for(event, step):
            raise Refusal(_("%(table)s has too few players. Move someone."), table=table_name(sitting.name, number))
    if event.carries_over(step) and sum(map(len, seating.values())) != len(sitting.made_for):
        raise Refusal(_("In a freeze-out, everyone with chips needs a seat. Seat again."))


def _open_tables(event: TournamentRoom, step: Step, sitting: Sitting, seating: levels.Seating, by: str) -> None:
    rules, closed = event.rules_for(step), event.closed_before(step)
    openings = levels.openings(closed, seating, rules) if sitting.name == Name.LEVEL else {}
    stand_ins = event.stand_ins
    for number, players in seating.items():
        table = open_table(
            event.night.pk,
            [event.players[each] for each in players],
            by,
            rules=rules,
            first_dealer=levels.first_dealer(closed, number, players),
            sitting=sitting.number,
            number=number,
            stage=sitting,
            opening=openings.get(number),
        )
        for seat, player in enumerate(players):
            if player in stand_ins:
                reseating.substitute(table, seat, stand_ins[player], by)
