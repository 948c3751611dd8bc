"""The console's door: checking in, joining late and leaving."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from engine.errors import Refusal
from league.models import Night, Player
from league.names import MAX_NAME_LENGTH, checked_name
from league.nights import attendance
from league.nights.reseating import add_latecomer
from league.nights.room import Room
from league.pages.downloads import download_rows
from league.pages.money.night import money_context
from league.pages.nights.console import form_page
from league.pages.people_lists import attendance_rows
from league.pages.posted import posted_number, posted_player
from league.pages.tournaments.moves import stack_at_stake
from league.players.lookup import look_up
from league.players.roster import rename_player
from league.seasons.members import MemberChange, guests_of, set_members
from tables.pages.between_rounds import after_field, when
from tables.pages.corrections import ReasonForm
from tables.web.forms import posted_numbers
from tables.web.staff import actor, render_admin, showing_refusals, staff_page


@staff_page
def door(request: HttpRequest, night_id: int) -> HttpResponse:
    """What goes under the check-in box: suggestions for what is being typed, or what came of a POST."""
    night = get_object_or_404(Night, pk=night_id)
    posting = request.method == "POST"
    typed = (request.POST if posting else request.GET).get("name", "")
    try:
        answer, status = _answer(request, night, typed), 200
    except Refusal as refusal:
        answer, status = {"error": refusal.explain(_), "typed": typed[: 2 * MAX_NAME_LENGTH]}, 400
    if about := answer.get("about"):
        answer["is_guest"] = about.pk in guests_of(night.season_id)
        answer |= money_context(night)
    return render(request, "league/nights/_answer.html", answer | {"night": night, "asking": posting}, status=status)


def _answer(request: HttpRequest, night: Night, typed: str) -> dict[str, Any]:
    if "out" in request.POST:
        player = posted_player(request, "out")
        if "sure" not in request.POST and (chips := stack_at_stake(night, player)):
            return {"leaver": player, "stack": chips}
        attendance.check_out(night.pk, player)
        return {"told": _("%(name)s is checked out.") % {"name": player}}
    if "undo" in request.POST:
        player = posted_player(request, "undo")
        attendance.undo_check_in(night.pk, player)
        return {"told": _("The check-in of %(name)s is undone.") % {"name": player}}
    if role := next((name for name in ("guest", "member") if name in request.POST), None):
        player = posted_player(request, role)
        set_members(night.season_id, {player: MemberChange(guest=role == "guest")}, actor(request))
        told = _("%(name)s is a guest this season.") if role == "guest" else _("%(name)s is no longer a guest.")
        return {"told": told % {"name": player}, "about": player}
    if "expected" in request.POST:
        players = list(Player.objects.filter(pk__in=posted_numbers(request, "said_yes")))
        attendance.check_in_all(night.pk, players, actor(request))
        return {"told": _checked_in(len(players))}
    if "same" in request.POST:
        players = list(attendance.regulars(night, nights=1))
        attendance.check_in_all(night.pk, players, actor(request))
        return {"told": _checked_in(len(players))}
    if "rename" in request.POST:
        player = posted_player(request, "rename")
        player = rename_player(player.pk, request.POST.get("spelling", ""), player.tag, actor(request))
        return {"told": _("The name is now %(name)s.") % {"name": player}, "about": player}
    if "new" in request.POST:
        player = attendance.check_in_newcomer(night.pk, typed, actor(request), request.POST.get("tag", ""))
        return {"told": _("%(name)s has joined the club and is checked in.") % {"name": player}, "about": player}
    present = set(Room(night).present)
    if "player" in request.POST:
        player = posted_player(request)
    else:
        found = look_up(checked_name(typed), list(Player.objects.all()), present)
        offer = {"found": found, "typed": typed.strip(), "present": present}
        if request.method != "POST" or not found.certain:
            return offer
        if found.certain in present:  # this may be a second person of that name
            return offer | {"told": _("%(name)s is here already.") % {"name": found.certain}, "about": found.certain}
        player = found.certain
    attendance.check_in(night.pk, player, actor(request))
    return {"told": _("%(name)s is checked in.") % {"name": player}, "undo": player, "about": player}


def _checked_in(count: int) -> str:
    return ngettext("%(count)s player is checked in.", "%(count)s players are checked in.", count) % {"count": count}


@staff_page
def tick_list(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    if request.method == "POST":
        with showing_refusals(request):
            players = list(Player.objects.filter(pk__in=posted_numbers(request, "ticked")))
            attendance.check_in_all(night_id, players, actor(request))
            messages.success(request, _checked_in(len(players)))
            return redirect(night)
    room = Room(night)
    expected, regulars = room.expected, set(attendance.regulars(night))
    listed = {*room.present, *expected}
    absent = [each for each in Player.objects.filter(retired=False) if each not in listed]
    groups = [
        (_("Said they are coming"), expected),
        (_("Regulars"), [player for player in absent if player in regulars]),
        (_("Other members") if regulars else _("Members"), [player for player in absent if player not in regulars]),
    ]
    shown = {"groups": [group for group in groups if group[1]], "ticked": posted_numbers(request, "ticked")}
    return render_admin(request, "league/nights/tick_list.html", night, night=night, room=room, **shown)


@staff_page
@require_safe
def export(request: HttpRequest, night_id: int, extension: str) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    return download_rows(attendance_rows(night), f"attendance {night.date}", extension)


@staff_page
@require_POST
def join(request: HttpRequest, night_id: int, player_id: int) -> HttpResponse:
    night, player = get_object_or_404(Night, pk=night_id), get_object_or_404(Player, pk=player_id)
    table = get_object_or_404(night.tables, pk=posted_number(request, "table"))
    with showing_refusals(request):
        after = next(iter(posted_numbers(request, "after")), None)
        assumed = after is not None and posted_numbers(request, "offered") == [after]
        add_latecomer(table, player, actor(request), after=after, assumed=assumed)
        messages.success(request, _("%(name)s has a seat: %(table)s.") % {"name": player, "table": table.short_title})
    return redirect(night)


@staff_page
def leave(request: HttpRequest, night_id: int, player_id: int) -> HttpResponse:
    """For someone who is in a match."""
    night, player = get_object_or_404(Night, pk=night_id), get_object_or_404(Player, pk=player_id)
    room = Room(night)
    free = {str(each.pk): each for each in room.present if each not in room.seated}
    choices = [
        ("now", _("After the round below. Their chips go back to the bank, and they place below those who stay.")),
        ("after", _("After this match.")),
        *((pk, _("Now, and %(name)s takes the seat over.") % {"name": each}) for pk, each in free.items()),
    ]
    asked = {"when": forms.ChoiceField(label=_("When?"), choices=choices, widget=forms.RadioSelect, initial="now")}
    place = room.seated.get(player)
    form = ReasonForm(request, False, **asked, **({"after": after_field(place.table.match)} if place else {}))
    if form.is_valid():
        data = form.cleaned_data
        with showing_refusals(form):
            if data["when"] == "after":
                attendance.check_out(night_id, player)
            else:
                timing, substitute = when(form) if place else {}, free.get(data["when"])
                attendance.leave_match(night_id, player, actor(request), data["reason"], substitute, **timing)
            return redirect(night)
    about = _("%(name)s won't be seated again tonight. Anyone who is checked in and free can take over.")
    return form_page(request, night, form, _("Record a departure"), about % {"name": player})
