"""What a tournament prints: slips for moves and for bags, the finishing order, and the heads of its score sheets."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from engine.opening import Opening
from engine.rules import Rules
from league.models import Night, Table
from league.nights.draws import out_of_date
from league.nights.room import Room
from league.pages.club_language import in_club_language
from league.pages.tournaments.bracket import finishing_order
from league.pages.tournaments.moves import bags_of, latest_moves
from league.standings.stages import Step
from league.tournaments import levels
from league.tournaments.drafting import StageDraw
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
    if not (cup := _cup_at(night_id)):
        return redirect("night", night_id)
    return render(request, "league/tournaments/print_moves.html", {"night": cup.night, "moves": latest_moves(cup)})


@staff_page
@require_safe
@in_club_language
def bags(request: HttpRequest, night_id: int) -> HttpResponse:
    if not (cup := _cup_at(night_id)):
        return redirect("night", night_id)
    context = {"night": cup.night, "name": cup.tournament.display_name, "goes_on_at": cup.goes_on_at}
    return render(request, "league/tournaments/print_bags.html", context | {"bags": bags_of(cup)})


@staff_page
@require_safe
@in_club_language
def order(request: HttpRequest, night_id: int) -> HttpResponse:
    if not (cup := _cup_at(night_id)):
        return redirect("night", night_id)
    placings = finishing_order(cup)
    context = {"night": cup.night, "placings": placings, "finished": cup.progress.finished}
    return render(
        request,
        "league/tournaments/print_order.html",
        context | {"prizes": any(each.prize for each in placings), "name": cup.tournament.display_name},
    )


def rules_in_play(night: Night) -> Rules:
    """Those of the stage that is drafted or playing, or on an ordinary night the night's."""
    cup = TournamentRoom.find(Room(night))
    return cup.rules_for(_step_on_paper(cup)) if cup else night.rules


def sheets_context(night: Night) -> dict[str, Any]:
    if not (cup := TournamentRoom.find(Room(night))):
        return {}
    return {"tournament": {"heads": _drafted_heads(cup) if cup.room.draft else _heads(cup)}}


def _cup_at(night_id: int) -> TournamentRoom | None:
    return TournamentRoom.find(Room(get_object_or_404(Night, pk=night_id)))


def _step_on_paper(cup: TournamentRoom) -> Step:
    draft = cup.room.draft
    return Step(draft.stage or 0, draft.step) if draft else cup.progress.current or Step(0, 1)


def _heads(cup: TournamentRoom) -> list[SheetHead]:
    tables = (table for table in cup.room.current_tables if table.sitting == cup.room.sitting_number)
    return [
        SheetHead(each.number, each.title, each.match.first_dealer + 1, each.match.state.opening) for each in tables
    ]


def _drafted_heads(cup: TournamentRoom) -> list[SheetHead]:
    draft, step = cup.room.draft, _step_on_paper(cup)
    assert draft
    seating, closed = draft.seating.by_number, [] if out_of_date(StageDraw(cup), draft) else cup.closed_before(step)
    openings = levels.openings(closed, seating, cup.rules_for(step)) if closed else {}
    sitting = cup.room.sitting_number + 1
    return [
        SheetHead(
            number,
            Table(sitting=sitting, number=number, name=draft.name, step=draft.step).title,
            levels.first_dealer(closed, number, players) + 1,
            openings.get(number),
        )
        for number, players in seating.items()
    ]
