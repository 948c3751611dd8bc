"""The night console: where the night stands, and the next step."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from engine.rules import MAX_SEATS
from engine.state import MatchState
from league.laptop.phones import printed_elsewhere
from league.models import Night, Player, Sitting, Table
from league.nights import arrivals, closing, sittings
from league.nights.attention import concern
from league.nights.room import Room, places_at, watch_night
from league.pages.laptop.computer import trial_context
from league.pages.money.night import money_context
from league.pages.nights.draft import SeatingForm, draft_context
from league.pages.nights.headline import headline, late_sheet
from league.pages.nights.ticks import ticks_context
from league.pages.posted import posted_numbers
from league.pages.tournaments.console import console_context, is_unfinished
from league.running import Do, next_step
from league.seasons.habit import club_habit
from league.seasons.members import guests_of
from league.standings.rows import Row, night_standings
from league.tournaments.interludes import interlude_of
from league.tournaments.room import TournamentRoom
from tables.dealt.counting import if_time_is_called
from tables.models import Match
from tables.pages.between_rounds import after_field, when
from tables.pages.corrections import ReasonForm
from tables.rules.form import RulesForm
from tables.web.addresses import phone_origin
from tables.web.polling import polled
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals, staff_page

_CLOCK_CHANGES: dict[str, dict[str, Any]] = {
    "pause": {"running": False},
    "resume": {"running": True},
    "more": {"more_minutes": 5},
    "less": {"more_minutes": -5},
}


@polled(watch_night, ages=True)  # a table turns slow with no change at all
@staff_page
@require_safe
def console(request: HttpRequest, night_id: int, stamp: str) -> HttpResponse:
    night = get_object_or_404(Night.objects.select_related("season"), pk=night_id)
    room = Room(night)
    waiting, cup = _waiting(room), TournamentRoom.find(room)
    step = next_step(room, cup)
    context: dict[str, Any] = {
        "night": night,
        "room": room,
        "stamp": stamp,
        "step": step.do,
        "out_of_date": step.stale,
        "tables": [(table, concern(room, table)) for table in room.current_tables if table not in room.owed],
        "earlier": [table for table in room.tables if table not in room.current_tables and table not in room.owed],
        "people": [(player, room.seated.get(player)) for player in room.present],
        "callers": arrivals.callers(room),
        "waiting": waiting,
        "table_with_room": waiting and _table_with_room(room),
        "results": night_standings(night),
        "guests": guests_of(night.season_id),
        "form": SeatingForm.for_room(room),
        "printed_elsewhere": printed_elsewhere(night_id, phone_origin(request)),
    } | draft_context(room)
    context |= trial_context(request) | _ranking_context(room, step.do, context["results"], is_tournament=bool(cup))
    context |= money_context(night, with_prizes=context["ended"])
    context |= console_context(cup, step, context) if cup else {}
    if "since" in request.GET:
        return render(request, "league/nights/_console.html", context)
    return render_admin(
        request, "league/nights/console.html", night, rules_form=RulesForm(None, night.rules), **context
    )


def _ranking_context(room: Room, do: Do, results: list[Row], is_tournament: bool) -> dict[str, Any]:
    """What comes first and what is folded away, which depends on the step and on the club's habit."""
    habit, ended = club_habit(), do in (Do.NOTHING, Do.TELL_MEMBERS)
    top = headline(room, do, habit, results, is_tournament)
    shown: dict[str, Any] = {
        "habit": habit,
        "ended": ended,
        "headline": top,
        "late_sheet": late_sheet(room, habit),
        "first_draw": not habit.one_match and not Sitting.objects.exists(),
        "seating_now": do == Do.SEAT or bool(room.draft),
    }
    if not ended:
        return shown | ticks_context(room, top.action)
    if is_tournament:
        return shown
    tables = [(table, "") for table in room.tables if not table.replaced and table not in room.owed]
    return shown | {"tables": tables, "earlier": [table for table in room.tables if table.replaced]}


@staff_page
@require_POST
def clock(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    with showing_refusals(request):
        sittings.set_clock(night_id, **_CLOCK_CHANGES.get(request.POST.get("change", ""), {}))
    return redirect(night)


@staff_page
def call_time(request: HttpRequest, night_id: int, number: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    playing = [table for table in Room(night).playing if table.sitting <= number]
    tables = [table for table in playing if not table.match.dealt]
    asked = {f"after{table.match_id}": table for table in tables if not table.match.state.play_over}
    form = ReasonForm(request, needs_reason=False, **{name: _last_round(table) for name, table in asked.items()})
    if form.is_valid():
        with showing_refusals(form):
            rounds = {} if "now" in request.POST else {each.match_id: when(form, name) for name, each in asked.items()}
            sittings.call_time(night_id, number, actor(request), form.cleaned_data["reason"], when=rounds)
            messages.success(request, _("Time is called."))
            return redirect(night)
    dealt = [(table, if_time_is_called(table.match)) for table in playing if table.match.dealt]
    return render_admin(request, "league/nights/call_time.html", night, night=night, form=form, dealt=dealt)


def _last_round(table: Table) -> forms.Field:
    field, played = after_field(table.match, table.short_title), table.match.state.rounds_played
    field.help_text = _("Entered so far: %(count)s") % {"count": played}
    if not played:
        field.initial, field.help_text = None, _("Nothing entered. Leave it empty if it is on paper.")
    return field


@staff_page
def close(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    if request.method == "POST":
        with showing_refusals(request):
            closing.close_night(night_id, actor(request), posted_numbers(request, "unfinished"))
            return redirect("night-news", night_id)
    if night.status != Night.Status.OPEN:
        return redirect(night)
    room = Room(night)
    void = [table for table in room.tables if table.match.status == Match.Status.VOID and not table.replaced]
    kept = [table for table in room.tables if table.match.kept.all()]
    cup, action = TournamentRoom.find(room), _("Lock the results") if closing.is_over(room) else _("Finish the night")
    shown = {
        "void": void,
        "kept": kept,
        "no_winner": is_unfinished(room),
        "interlude": cup and interlude_of(cup),
        "upsets": cup and cup.upsets,
        "action": action,
    } | money_context(night, with_prizes=True)
    return render_admin(request, "league/nights/close.html", night, night=night, room=room, **shown)


@organiser_page
def reopen(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    form = ReasonForm(request, needs_reason=True)
    if form.is_valid():
        with showing_refusals(form):
            closing.reopen_night(night_id, actor(request), form.cleaned_data["reason"])
            return redirect(night)
    about = _("Its results can then be changed, and its table codes work again, until you finish it again.")
    return form_page(request, night, form, _("Reopen the night"), about)


def form_page(request: HttpRequest, night: Night, form: forms.Form, action: str, about: str) -> HttpResponse:
    back = night.get_absolute_url()
    return render_admin(request, "admin/form.html", night, form=form, action=action, about=about, back=back)


def _waiting(room: Room) -> list[Player]:
    """Those who came after the sitting in play was seated."""
    if not room.playing:
        return []
    offered = room.sitting.seating.taken if room.sitting else {}
    sat = {place.player for table in room.current_tables for place in places_at(table)}
    return [player for player in room.present if player not in sat and player.pk not in offered]


def _has_rounds_left(state: MatchState) -> bool:
    """After the one being played."""
    return not state.play_over and state.rounds_played + 1 != state.rules.rounds


def _table_with_room(room: Room) -> Table | None:
    states = {table: table.match.state for table in room.playing if not table.match.dealt}
    joinable = [
        table for table, state in states.items() if len(table.match.labels) < MAX_SEATS and _has_rounds_left(state)
    ]
    return min(joinable, key=lambda table: len(table.match.labels) - len(states[table].leavers), default=None)
