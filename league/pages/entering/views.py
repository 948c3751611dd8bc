import datetime
from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from engine.counting import MOST_LEFT
from engine.errors import Refusal
from league.models import Night, Player, Season
from league.names import checked_name, name_key, plain_words
from league.nights.attendance import regulars
from league.pages.entering.results_form import ResultsForm, similar_to
from league.players.lookup import member_called
from league.seasons.current import club_today, season_for
from tables.web.staff import actor, render_admin, staff_page

_SAVED = "results_saved"  # in the session: the last few keys, so that the page can forget what it kept of them


@staff_page
def results_page(request: HttpRequest, night_id: int | None = None) -> HttpResponse:
    """For that night, or else for whichever date is typed. A night with no tables only gives the date to begin with."""
    night = get_object_or_404(Night, pk=night_id) if night_id is not None else None
    if night and request.method == "GET" and not night.season.closed and not night.tables.exists():
        return redirect(reverse("enter-results", query={"date": night.date, "season": night.season_id}))
    date = night.date if night else _date_asked(request)
    seasons = [night.season] if night else list(Season.objects.filter(closed=False))
    asked = request.POST.get("season") or request.GET.get("season")
    season = night.season if night else next((each for each in seasons if str(each.pk) == asked), season_for(date))
    if not season:
        return redirect("admin:index")
    form = ResultsForm(request, season, date, fixed=bool(night))
    if entered := form.save(actor(request)):
        request.session[_SAVED] = [*request.session.get(_SAVED, [])[-9:], request.POST.get("key", "")[:64]]
        if entered.is_new:
            count = len(entered.match_ids)
            saved = ngettext("%(count)s table is saved.", "%(count)s tables are saved.", count)
            messages.success(request, saved % {"count": count})
        return redirect(entered.night)
    script = {
        "store": f"results-{night.uid if night else request.GET.get('date', '')}",
        "saved": request.session.get(_SAVED, []),
        "members": _members(),
        "mostLeft": MOST_LEFT,
    }
    context = {"form": form, "night": night, "seasons": seasons, "script": script}
    return render_admin(request, "league/entering/results.html", _("Enter results"), **context)


@staff_page
@require_safe
def about_name(request: HttpRequest) -> HttpResponse:
    """What goes under a name that has just been typed, if it is close to a member's and is nobody's."""
    name, similar = request.GET.get("name", ""), []
    with suppress(Refusal):
        if not member_called(checked_name(name)):
            similar = similar_to(name, list(Player.objects.all()))
    context = {"similar": similar, "warning": f"name {name_key(name)}"}
    return render(request, "league/entering/_similar.html", context)


def _date_asked(request: HttpRequest) -> datetime.date:
    with suppress(ValueError):
        return datetime.date.fromisoformat(request.POST.get("date") or request.GET.get("date", ""))
    return club_today()


def _members() -> list[tuple[str, tuple[str, ...]]]:
    """Each with the words that they are found by, regulars first."""
    regular = set(regulars(Night(date=datetime.date.max)))
    members = sorted(Player.objects.filter(retired=False), key=lambda player: player not in regular)
    return [(player.label, plain_words(player.label)) for player in members]
