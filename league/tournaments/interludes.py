"""A tournament between two evenings: when it continues, and who is through."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.formats import MOST_PLAYERS, Kind
from league.models import Continuation, Night, Player, Tournament
from league.models.stage import sitting_name
from league.nights.room import Room, by_name
from league.nights.seating.ranked import Cut, cut_after_tie_breaks, cut_to
from league.standings.outcomes import until_results_change
from league.tournaments.drafting import StageDraw, name_of
from league.tournaments.room import TournamentRoom


class Interlude(NamedTuple):
    tournament: Tournament
    night: Night  # at which it continues
    sitting: str  # what is played first there
    through: list[Player]  # nobody, while anyone may still enter
    level: list[Player]  # tied for the last seats
    seats_left: int
    reserves: list[Player]  # in the order in which they would take a seat
    stacks: dict[int, int]  # in a freeze-out

    @property
    def when(self) -> str:
        values = {"name": self.tournament.display_name, "night": self.night, "sitting": self.sitting}
        return _("%(name)s continues on %(night)s: %(sitting)s.") % values

    @property
    def who(self) -> str:
        names = {key: ", ".join(map(str, getattr(self, key))) for key in ("through", "level")}
        if not self.through and not self.level:
            return _("Anyone can still enter.")
        level = ngettext(
            "Level for the last seat: %(level)s.", "Level for the last %(seats)s seats: %(level)s.", self.seats_left
        )
        told = [self.through and _("Through: %(through)s."), self.level and level]
        return " ".join(filter(None, told)) % (names | {"seats": self.seats_left})  # type: ignore[arg-type]


def interlude_of(cup: TournamentRoom) -> Interlude | None:
    """From when it is continued until the first table of its next evening."""
    progress, night = cup.progress, cup.tournament.evenings[-1]
    if not (step := progress.upcoming) or not progress.tables or progress.tables[-1].night == night.pk:
        return None
    ranks = {} if cup.is_open_to_all(step) or progress.missing else cup.still_in(step)
    cut = cut_so_far(cup, ranks)
    reserves = sorted(ranks.keys() - {*cut.through, *cut.tied}, key=lambda who: (ranks[who], cup.players[who].sort_key))
    return Interlude(
        cup.tournament,
        night,
        sitting_name(name_of(cup.format, step.stage, len(cut.through) + cut.seats_left or MOST_PLAYERS), step.step),
        by_name(cup.players[who] for who in cut.through),
        by_name(cup.players[who] for who in cut.tied),
        cut.seats_left,
        [cup.players[who] for who in reserves],
        ranks if cup.stage_of(step).kind == Kind.FREEZE_OUT and step.step > 1 else {},
    )


def cut_so_far(cup: TournamentRoom, ranks: dict[int, int]) -> Cut:
    """Whom the next sitting would take of these, with any tie as it has been settled."""
    draw = StageDraw(cup)
    cut = cut_to(ranks, draw.seats() or len(ranks))
    turns = dict(draw.tie_breaks().values_list("player", "turn")) if cut.tied else {}
    return cut_after_tie_breaks(cut, turns) if turns and turns.keys() >= {*cut.tied} else cut


@until_results_change
def interludes_in(season_id: int) -> list[Interlude]:
    """The soonest first."""
    to_come = Continuation.objects.filter(night__season=season_id, night__status=Night.Status.OPEN)
    unplayed = to_come.exclude(night__tables__replaced=False).order_by("night__date")
    found = (interlude_of(TournamentRoom(Room(each.night), each.tournament)) for each in unplayed)
    return list(filter(None, found))
