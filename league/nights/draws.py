"""The one way to a night's next sitting: the cut and its tie, the draft, telling when that is stale, and the start.

A `Draw` says who may play and how they are seated. An ordinary night's is in `drafts`, and a tournament's in
`league.tournaments.drafting`.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from random import SystemRandom
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.errors import Conflict, Refusal
from engine.rules import MIN_SEATS
from league.locks import lock_open_night, lock_players
from league.models import Night, Player, Sitting, TieBreak
from league.models.stage import table_name
from league.nights.cards import make_cards
from league.nights.room import Room, by_name, touch
from league.nights.seating.ranked import Cut, cut_after_tie_breaks, cut_to
from tables.facts import fact
from tables.history import record_change

lot = SystemRandom()


class Draw(ABC):
    """The next sitting, before anyone is seated."""

    stage: int | None = None
    fewest = MIN_SEATS  # at a table

    def __init__(self, room: Room) -> None:
        self.room, self.night = room, room.night

    @abstractmethod
    def check_ready(self) -> None:
        """Refuse, with the reason, if the sitting can't be seated yet."""

    @abstractmethod
    def candidates(self) -> dict[int, int]:
        """Those who are here and may be seated, before any cut, each with what the seating goes by."""

    @abstractmethod
    def seats(self) -> int | None:
        """How many of the best it takes; None for all."""

    @abstractmethod
    def seat(self, draft: Sitting) -> None:
        """Give the draft its method, and its tables for those whom its seating has `taken`."""

    @abstractmethod
    def open_tables(self, sitting: Sitting, by: str) -> None: ...

    @abstractmethod
    def too_few(self, count: int) -> Refusal: ...

    @abstractmethod
    def ranks_changed(self) -> str:
        """Says that the same people are here, but not with what they were seated by."""

    def people(self) -> Mapping[int, Player]:
        return {player.pk: player for player in (*self.room.attendances, *self.room.places)}

    def keep_choices(self) -> None:  # noqa: B027  (a tournament's are in its format)
        """Store what the organiser chose, along with the draft."""

    def is_for(self, draft: Sitting) -> bool:
        return draft.stage == self.stage

    def home_night(self) -> Night:
        """The night under which its ties are remembered."""
        return self.night

    def tie_breaks(self) -> QuerySet[TieBreak]:
        return TieBreak.objects.filter(night=self.home_night(), stage=self.stage)


class Settling(NamedTuple):
    """What the organiser says about a tie for the last seats."""

    chosen: Collection[int] = ()
    by_lot: bool = False
    afresh: bool = False  # whatever was settled before


class TieAtTheCut(Conflict):
    def __init__(self, cut: Cut, players: list[Player] | None = None) -> None:
        message = ngettext(
            "%(names)s are level, and there is one seat left for them. Choose who goes through, or draw lots.",
            "%(names)s are level, and there are %(seats)s seats left for them. Choose who goes through, or draw lots.",
            cut.seats_left,
        )
        self.cut, self.seats, self.players = cut, cut.seats_left, players or []
        super().__init__(message, names=", ".join(map(str, self.players)), seats=cut.seats_left)


class _Tie(NamedTuple):
    """A tie that has just been settled."""

    winners: list[int]
    among: list[int]
    turns: dict[int, int | None]  # of everyone who is level, as `TieBreak` has them


def make_draft(draw: Draw, by: str, settling: Settling) -> Sitting:
    """Replace the draft. A new tie at the cut is refused until the organiser settles it.

    The planner runs before the night is locked, so that no table waits for it. `out_of_date` catches what changes.
    """
    draw.check_ready()
    ranks = draw.candidates()
    if len(ranks) < draw.fewest:
        raise draw.too_few(len(ranks))
    draft = Sitting(night=draw.night)
    draft.seating.ranks = ranks
    tie = _make_cut(draw, draft, settling)
    draw.seat(draft)
    people = draw.people()
    with transaction.atomic():
        discard_draft(draw.night.pk)
        lock_players([people[each] for each in (*ranks, *draft.seating.away)])
        draft.save()
        draw.keep_choices()
        make_cards(draw.night.pk, len(draft.tables))
        if tie:
            _remember(draw, tie, draft.by_lot, by)
    return draft


def out_of_date(draw: Draw, draft: Sitting) -> str:
    """What has changed since the draft was made, or nothing."""
    try:
        draw.check_ready()
    except Conflict as conflict:
        return conflict.explain(_)
    then, now = draft.seating.ranks or draft.seating.taken, draw.candidates()
    if then.keys() == now.keys():
        return "" if then == now and draw.is_for(draft) else draw.ranks_changed()
    here = {player.pk for player in draw.room.present}
    came = ", ".join(each.label for each in draw.room.present if each.pk in now and each.pk not in then)
    went = ", ".join(each.label for each in by_name(draw.people().values()) if each.pk in then.keys() - here - {*now})
    changes = [came and _("Arrived: %(names)s.") % {"names": came}, went and _("Gone: %(names)s.") % {"names": went}]
    return " ".join(filter(None, [_("Who is here has changed since this seating was made."), *changes]))


def named_draft(room: Room, draft_id: int) -> Sitting:
    """A draft is started by its id, so that only the one that was looked at starts."""
    if not room.draft or room.draft.pk != draft_id:
        raise Conflict(_("That seating has been started or replaced already."))
    return room.draft


def start(draw: Draw, sitting: Sitting, by: str) -> Sitting:
    """Open all the draft's tables, or none. The night, and the matches that it was seated from, must be locked."""
    if change := out_of_date(draw, sitting):
        raise Conflict(_("%(change)s Draw again before you start."), change=change)
    if not sitting.seating.by_number:
        raise Refusal(_("Nobody has a seat in this draw."))
    for number, players in sitting.seating.by_number.items():
        if len(players) < draw.fewest:
            raise Refusal(_("%(table)s has too few players. Move someone."), table=table_name(sitting.name, number))
    sitting.number = draw.room.sitting_number + 1
    draw.open_tables(sitting, by)
    sitting.clock_from = timezone.now()
    sitting.save(update_fields=["number", "minutes", "clock_from"])
    only_one = sitting.stage is None and sitting.number == draw.room.plan.sittings == 1
    record_change(by, fact("play_started" if only_one else "sitting_started", number=sitting.number, night=draw.night))
    touch(draw.night)
    return sitting


@transaction.atomic
def discard_draft(night_id: int) -> None:
    night = lock_open_night(night_id)
    night.sittings.filter(number=None).delete()
    touch(night)


def _make_cut(draw: Draw, draft: Sitting, settling: Settling) -> _Tie | None:
    """Give the draft those who are taken. Whoever won this tie before keeps the seat, unless all are chosen anew."""
    seating, tie = draft.seating, None
    whole = cut = cut_to(seating.ranks, draw.seats() or len(seating.ranks))
    if whole.tied:
        before = list(draw.tie_breaks())
        turns = {each.player_id: each.turn for each in before}
        all_chosen = len({*whole.tied} & {*settling.chosen}) == whole.seats_left and not settling.by_lot
        if settling.afresh or all_chosen or not turns.keys() >= {*whole.tied}:
            turns = dict.fromkeys(whole.tied)
        cut = cut_after_tie_breaks(whole, turns)
        seating.tied, draft.by_lot = sorted(whole.tied), any(each.by_lot for each in before)
        if cut.tied:
            winners = _winners(draw, cut, settling)
            turn = max(filter(None, turns.values()), default=0) + 1
            turns |= {each: turn if each in winners else turns[each] and turn + 1 for each in cut.tied}
            tie, draft.by_lot = _Tie(winners, cut.tied, turns), settling.by_lot
    seating.taken = {each: seating.ranks[each] for each in cut.through + (tie.winners if tie else [])}
    return tie


def _winners(draw: Draw, cut: Cut, settling: Settling) -> list[int]:
    if settling.by_lot:
        return lot.sample(cut.tied, cut.seats_left)
    winners = [each for each in cut.tied if each in settling.chosen]
    if len(winners) != cut.seats_left or not {*cut.through, *cut.tied}.issuperset(settling.chosen):
        people = draw.people()
        raise TieAtTheCut(cut, by_name(people[each] for each in cut.tied))
    return winners


def _remember(draw: Draw, tie: _Tie, by_lot: bool, by: str) -> None:
    draw.tie_breaks().delete()
    TieBreak.objects.bulk_create(
        TieBreak(night=draw.home_night(), stage=draw.stage, player_id=player, turn=turn, by_lot=by_lot)
        for player, turn in tie.turns.items()
    )
    people = draw.people()
    named = {"winners": [people[each] for each in tie.winners], "tied": [people[each] for each in tie.among]}
    if draw.stage is None:
        record_change(by, fact("drew_for_final" if by_lot else "chose_for_final", night=draw.night, **named))
    else:
        kind = "drew_for_stage" if by_lot else "chose_for_stage"
        record_change(by, fact(kind, night=draw.night, stage=draw.stage + 1, **named))
