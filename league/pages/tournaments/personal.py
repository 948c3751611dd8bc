"""A tournament for those who follow it: a player's own page, and the public pages."""

from functools import cached_property
from typing import Any

from django.db.models import Subquery
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.formats import Kind
from league.models import Night, Sitting, Tournament
from league.models.stage import Name, table_name
from league.nights.draws import out_of_date
from league.nights.room import Room
from league.pages.tournaments.bracket import bracket, finishing_order, podium
from league.pages.tournaments.moves import latest_moves
from league.seasons.current import club_today, current_night, current_season
from league.standings.outcomes import until_results_change
from league.standings.reasons import in_the_order
from league.tournaments.drafting import StageDraw
from league.tournaments.interludes import interlude_of, interludes_in
from league.tournaments.room import TournamentRoom
from tables.models import Revision


def tournament_versions() -> dict[str, Subquery]:
    """For the personal page's poll: they move with each result and draft, but only during a tournament's evening."""
    latest = Sitting.objects.filter(stage__isnull=False, night__status=Night.Status.OPEN).order_by("-pk")
    token = Subquery(Revision.objects.values("token")[:1])
    return {
        "cup_results": Subquery(latest.annotate(token=token).values("token")[:1]),
        "cup_seating": Subquery(latest.values("night__programme__version")[:1]),
    }


def personal_context(player_id: int, version: str) -> dict[str, Any]:
    """Of tonight's tournament, or else of one that is between two evenings. `version` is that of the poll."""
    if not (followed := _followed_now(version, club_today())):
        return {}
    own = f'data-player="{player_id}" class="entry'
    shown = SafeString(followed.html.replace(own, f"{own} own"))  # it was escaped as it was rendered
    return {"tournament": {"standing": followed.standing(player_id), "when": followed.when, "shown": shown}}


def public_context(night: Night) -> dict[str, Any]:
    followed = _followed_at(night.pk)
    return {"tournament": followed.context} if followed else {}


@until_results_change
def _followed_now(_version: str, _today: object) -> "_Followed | None":
    """Every phone in the hall asks for this at each result, so it is drawn up once."""
    tonight = current_night()
    if not (tonight and (cup := TournamentRoom.find(Room(tonight)))):
        between = interludes_in(season.pk) if (season := current_season()) else []
        cup = TournamentRoom.of(between[0].night) if between else None
    return _Followed(cup) if cup and (cup.progress.tables or cup.room.draft) else None


@until_results_change
def _followed_at(night_id: int) -> "_Followed | None":
    tournament = Tournament.objects.at(night_id).first()
    return _Followed(TournamentRoom(Room(tournament.evenings[-1]), tournament)) if tournament else None


class _Followed:
    """All that needs the database is read at once, since many requests share this."""

    def __init__(self, cup: TournamentRoom) -> None:
        self.progress, self.interlude = cup.progress_of_those_here, interlude_of(cup)
        self.is_finished, self.bracket = cup.progress.finished, bracket(cup)
        self.when = self.interlude.when if self.interlude else ""
        draft = cup.room.draft
        self.draft = draft if draft and draft.stage is not None and not out_of_date(StageDraw(cup), draft) else None
        self.seating = self.draft.seating if self.draft else None
        moves = latest_moves(cup) if self.draft else None
        self.movers = {mover.player.pk for slip in moves.slips for mover in slip.movers} if moves else set()
        step = (self.draft.stage or 0, self.draft.step) if self.draft else cup.progress.current
        self.is_open = bool(step and cup.format.admits_latecomers(*step))
        placings = finishing_order(cup) if self.is_finished else []
        self.context = {
            "cup": cup.tournament,
            "bracket": self.bracket,
            "interlude": self.interlude,
            "podium": podium(cup) if self.is_finished else None,
            "placings": placings,
            "has_prizes": any(each.prize for each in placings),
        }

    @cached_property
    def html(self) -> str:
        return render_to_string("league/tournaments/_follow.html", {"tournament": self.context})

    @cached_property
    def reasons(self) -> dict[int, str]:
        return in_the_order(self.progress)

    def standing(self, player: int) -> str:
        """Nothing for someone who may yet enter, or has no result so far."""
        order = self.progress.order
        values = {"rank": order.get(player), "players": len(order)}
        if self.is_finished and player in order:
            told = _("You have won!") if order[player] == 1 else _("You finished in place %(rank)s of %(players)s.")
            return " ".join(filter(None, [told % values, player in self.reasons and f"({self.reasons[player]})"]))  # type: ignore[list-item]
        if told := self._next_seat(player) or self._between_evenings(player):
            return told
        if player not in order:
            return "" if self.is_open or self._is_playing(player) else _("You are not in this tournament.")
        if self._is_out(player):
            return _("You are out, in place %(rank)s of %(players)s.") % values
        return self._while_playing(player, values)

    def _next_seat(self, player: int) -> str:
        seating = self.seating.by_number if self.seating else {}
        if not self.draft or not (number := next((at for at, table in seating.items() if player in table), 0)):
            return ""
        values = {"table": table_name(self.draft.name, number), "seat": seating[number].index(player) + 1}
        if self.draft.name != Name.LEVEL or self.draft.step == 1:
            return _("You play next: %(table)s, seat %(seat)s.") % values
        if player in self.movers:
            return _("You move for the next level. Take your chips to: %(table)s, seat %(seat)s.") % values
        return _("You stay where you are for the next level.")

    def _between_evenings(self, player: int) -> str:
        if not (between := self.interlude) or self.draft:
            return ""
        if chips := between.stacks.get(player):
            return ngettext(
                "You are through, with %(count)s chip.", "You are through, with %(count)s chips.", chips
            ) % {"count": chips}
        if any(each.pk == player for each in between.through):
            return _("You are through.")
        if any(each.pk == player for each in between.level):
            return _("You are level with others for the last seats.")
        if player in (reserves := [each.pk for each in between.reserves]):
            values = {"rank": self.progress.order.get(player, "–"), "number": reserves.index(player) + 1}
            return _("You missed the cut, in place %(rank)s. You are reserve number %(number)s.") % values
        return ""

    def _is_playing(self, player: int) -> bool:
        return any(player in table.players for table in self.progress.latest)

    def _is_out(self, player: int) -> bool:
        progress, index = self.progress, self.progress.tables[-1].stage
        if self.seating and not self.is_open and player not in self.seating.taken:
            return True
        if progress.format.stages[index].kind == Kind.FREEZE_OUT:
            return player not in progress.stacks
        return player not in progress.seated_in(index)

    def _while_playing(self, player: int, values: dict[str, Any]) -> str:
        progress, index = self.progress, self.progress.tables[-1].stage
        kind, through = progress.format.stages[index].kind, self.bracket[index].through
        if kind == Kind.FREEZE_OUT:
            return ngettext(
                "You are in place %(rank)s, with %(left)s player left.",
                "You are in place %(rank)s, with %(left)s players left.",
                len(progress.stacks),
            ) % (values | {"left": len(progress.stacks)})
        if through and player in progress.merits(index):
            return ngettext(
                "You are in place %(rank)s; %(through)s goes through.",
                "You are in place %(rank)s; %(through)s go through.",
                through,
            ) % (values | {"through": through})
        ranked = kind == Kind.QUALIFYING and any(table.counts for table in progress.tables_of(index))
        return _("You are in place %(rank)s of %(players)s.") % values if ranked else ""
