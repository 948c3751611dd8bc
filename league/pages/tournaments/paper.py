"""What a tournament prints: the slips between levels, the finishing order, and the heads of its score sheets."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from engine.opening import Opening
from engine.rules import Rules
from league.models import Night, Table
from league.nights.room import Room
from league.pages.club_language import in_club_language
from league.pages.tournaments.bracket import finishing_order
from league.pages.tournaments.moves import latest_moves
from league.standings.stages import Step
from league.tournaments import levels
from league.tournaments.drafting import out_of_date, seating_of
from league.tournaments.room import TournamentRoom
from tables.web.staff import staff_page


class SheetHead(NamedTuple):
    number: int
    title: str
    dealer: int  # a seat, from 1
    opening: Opening | None


@staff_page
@require_safe
@in_club_language
def slips(request: HttpRequest, night_id: int) -> HttpResponse:
    if not (event := _event(night_id)):
        return redirect("night", night_id)
    return render(request, "league/tournaments/print_moves.html", {"night": event.night, "moves": latest_moves(event)})


@staff_page
@require_safe
@in_club_language
def order(request: HttpRequest, night_id: int) -> HttpResponse:
    if not (event := _event(night_id)):
        return redirect("night", night_id)
    context = {"night": event.night, "placings": finishing_order(event), "finished": event.progress.finished}
    return render(request, "league/tournaments/print_order.html", context | {"prizes": any(event.format.prizes)})


def rules_in_play(night: Night) -> Rules:
    """Those of the stage that is drafted or playing, or on an ordinary night the night's."""
    event = TournamentRoom.find(Room(night))
    return event.rules_for(_step_on_paper(event)) if event else night.rules


def sheets_context(night: Night) -> dict[str, Any]:
    if not (event := TournamentRoom.find(Room(night))):
        return {}
    return {"tournament": {"heads": _drafted_heads(event) if event.room.draft else _heads(event)}}


def _event(night_id: int) -> TournamentRoom | None:
    return TournamentRoom.find(Room(get_object_or_404(Night, pk=night_id)))


def _step_on_paper(event: TournamentRoom) -> Step:
    draft = event.room.draft
    return Step(draft.stage or 0, draft.step) if draft else event.progress.current or Step(0, 1)


def _heads(event: TournamentRoom) -> list[SheetHead]:
    tables = (table for table in event.room.current_tables if table.sitting == event.room.sitting_number)
    return [
        SheetHead(each.number, each.title, each.match.first_dealer + 1, each.match.state.opening) for each in tables
    ]


def _drafted_heads(event: TournamentRoom) -> list[SheetHead]:
    draft, step = event.room.draft, _step_on_paper(event)
    assert draft
    seating, closed = seating_of(draft), [] if out_of_date(event, draft) else event.closed_before(step)
    openings = levels.openings(closed, seating, event.rules_for(step)) if closed else {}
    sitting = event.room.sitting_number + 1
    return [
        SheetHead(
            number,
            Table(sitting=sitting, number=number, name=draft.name, step=draft.step).title,
            levels.first_dealer(closed, number, players) + 1,
            openings.get(number),
        )
        for number, players in seating.items()
    ]
