"""A season's rules: the form, which a night's rules use too, and the sheet for the tables."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from engine.rules import Rules
from league.models import Club, Night, Season
from league.pages.club_language import in_club_language
from league.seasons.house_rules import set_season_rules
from tables.rules.form import RulesForm
from tables.rules.pages import OutlookForm, render_sheet
from tables.web.forms import posted
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals, staff_page


@organiser_page
def season_rules(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    about = _("For every table opened from now on, unless its night or the table itself says otherwise.")
    back, sheet = reverse("season-manage", args=[season_id]), reverse("season-rules-sheet", args=[season_id])
    return rules_page(request, season, set_season_rules, about=about, back=back, sheet=sheet)


@staff_page
@require_safe
@in_club_language
def season_sheet(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    return render_sheet(request, season.rules, season, reverse("admin:league_season_changelist"), Club.current().name)


def rules_page(
    request: HttpRequest, owner: Season | Night, save: Callable[[int, Rules, str], None], **context: Any
) -> HttpResponse:
    form = RulesForm(posted(request), owner.rules)
    if form.is_valid():
        with showing_refusals(form):
            save(owner.pk, form.rules, actor(request))
            messages.success(request, _("The rules are saved."))
            return redirect(context["back"])
    title = _("Rules of %(what)s") % {"what": owner}
    return render_admin(
        request, "league/seasons/rules.html", title, rules_form=form, outlook_form=OutlookForm(), **context
    )
