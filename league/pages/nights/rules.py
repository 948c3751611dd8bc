"""A night's own rules, and the sheet for its tables."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.models import Club, Night
from league.pages.club_language import in_club_language
from league.pages.seasons.rules import rules_page
from league.pages.tournaments.paper import rules_in_play
from league.seasons.house_rules import set_night_rules
from tables.rules.pages import render_sheet
from tables.web.staff import actor, organiser_page, showing_refusals, staff_page


@organiser_page
def night_rules(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    if "follow_season" in request.POST:
        with showing_refusals(request):
            set_night_rules(night_id, None, actor(request))
            messages.success(request, _("This night follows its season's rules again."))
        return redirect(night)
    about = _("For this night only. Tables that are already open keep the rules they started with.")
    back, sheet = night.get_absolute_url(), reverse("night-rules-sheet", args=[night_id])
    return rules_page(request, night, set_night_rules, about=about, back=back, sheet=sheet, has_own=night.rule_changes)


@staff_page
@require_safe
@in_club_language
def night_sheet(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    return render_sheet(request, rules_in_play(night), night, night.get_absolute_url(), Club.current().name)
