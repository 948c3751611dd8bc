"""The page that proposes a format, forecasts it and lets each stage be changed."""

import math
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from engine.errors import Refusal
from engine.forecast import LONGEST
from engine.rules import MIN_SEATS
from league.formats import MOST_PLAYERS, MOST_STAGES, TABLE_SIZE, Format, Kind, Stage
from league.models import Night, Tournament
from league.nights.room import Room
from league.pages.posted import posted_numbers
from league.pages.tournaments.bracket import Column, outline
from league.pages.tournaments.forms import StageForm, StakesForm, WishForm
from league.tournaments.forecast import forecast_format
from league.tournaments.planning import Evening, plan_evenings
from league.tournaments.proposals import PROPOSALS
from league.tournaments.setting_up import remove_format, set_format, stages_begun
from tables.rules.pace import club_pace
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals

_USUAL_PLAYERS, _USUAL_MINUTES = 24, 180


class _Plan:
    """The page's forms, and the format that they say."""

    def __init__(self, night: Night) -> None:
        self.night, self.usual = night, night.rules
        self.saved = Tournament.objects.at(night).first()
        self.begun = self.saved.format.stages[: stages_begun(night)] if self.saved else ()
        self.wish, self.stakes = WishForm(self._usual_wish()), StakesForm()
        self.stages: list[StageForm] = []
        self.format: Format | None = None
        self.problem = ""

    def propose(self) -> None:
        """Prizes that were saved are kept."""
        data = self.wish.cleaned_data
        rounds = int(data["evenings_planned"] * data["minutes"] / club_pace().minutes)
        proposed = PROPOSALS[data["style"] or Tournament.Style.CHAMPIONSHIP](data["expected"], rounds, self.usual)
        if self.saved and self.saved.style == data["style"]:
            proposed = replace(self.saved.format, stages=proposed.stages)
        self.show(replace(proposed, prizes=self.saved.format.prizes) if self.saved else proposed)

    def show(self, format: Format) -> None:
        self.format = format
        numbered = list(enumerate(format.stages))[len(self.begun) :]
        self.stages = [StageForm.showing(stage, self.usual, index) for index, stage in numbered]
        self.stakes = StakesForm(
            initial=StakesForm.initial_for(format) | {"name": self.saved.name if self.saved else ""}
        )

    def read(self, request: HttpRequest) -> None:
        """Take what was typed, with a stage added or removed if that is the button that was pressed."""
        sent = request.POST.copy()
        indexes = [index for index in posted_numbers(request, "stage") if index >= len(self.begun)][:MOST_STAGES]
        indexes = [index for index in indexes if index not in posted_numbers(request, "drop")]
        if "add" in sent:
            indexes.append(max(indexes, default=len(self.begun) - 1) + 1)
            for field in StageForm.showing(Stage(Kind.KNOCKOUT, TABLE_SIZE), self.usual, indexes[-1]):
                sent[field.html_name] = "" if field.value() is None else str(field.value())
        self.wish, self.stakes = WishForm(sent), StakesForm(sent)
        self.stages = [StageForm(sent, prefix=f"stage{index}") for index in indexes]
        if not all([form.is_valid() for form in (self.wish, self.stakes, *self.stages)]):  # noqa: C419 - marks them all
            self.problem = _("Something here can't be used as it is. Save to see it marked.")
            return
        stages = [stage.to_json() for stage in self.begun] + [form.to_json(self.usual) for form in self.stages]
        try:
            self.format = Format.from_json({"stages": stages} | self.stakes.to_json())
        except Refusal as refusal:
            self.problem = refusal.explain(_)

    def outlook(self) -> dict[str, Any]:
        """The picture and the forecast."""
        if self.problem or not self.format or not self.wish.is_valid():
            return {"problem": self.problem}
        players, minutes, pace = self.wish.cleaned_data["expected"], self.wish.cleaned_data["minutes"], club_pace()
        try:
            found = forecast_format(self.format, self.usual, players)
        except Refusal as refusal:
            return {"problem": refusal.explain(_)}

        def length(rounds: int | None) -> dict[str, int | None]:
            return {"rounds": rounds, "minutes": round((rounds or LONGEST) * pace.minutes)}

        planned = plan_evenings(self.format, self.usual, found, self.wish.cleaned_data["evenings_planned"])
        share = max(each.rounds for each in planned) / (sum(each.rounds for each in planned) or 1)  # of the longest
        usual_minutes, stages = (found.median or LONGEST) * pace.minutes, outline(self.format, players)
        return {
            "breaks": [each.first._asdict() for each in planned[1:]],
            "evenings": [(_played_at(each, stages), round(each.rounds * pace.minutes)) for each in planned],
            "too_long": _too_long(len(planned), minutes, usual_minutes)
            if share * usual_minutes > 1.5 * minutes
            else "",
            "picture": list(zip(stages, map(length, found.stages), strict=True)),
            "lengths": {key: length(getattr(found, key)) for key in ("median", "p90", "first_out")},
            "fits": found.p90 is not None and share * found.p90 * pace.minutes <= minutes,
            "available": minutes,
            "pace": pace,
            "longest": LONGEST,
        }

    def _usual_wish(self) -> dict[str, Any]:
        room, saved = Room(self.night), self.saved or Tournament(style=Tournament.Style.CHAMPIONSHIP)
        coming = min(len(room.places) if self.begun else len(room.present) + len(room.expected), MOST_PLAYERS)
        known = coming if coming >= MIN_SEATS else None
        expected = (known if self.begun else saved.expected or known) or _USUAL_PLAYERS
        asked = {"minutes": saved.minutes or _USUAL_MINUTES, "evenings_planned": saved.evenings_planned}
        return {"style": saved.style, "expected": expected, **asked}


def _played_at(evening: Evening, stages: list[Column]) -> str:
    return ", ".join(stage.title for stage in stages[evening.first.stage : evening.last.stage + 1])


def _too_long(evenings: int, minutes: int, usual_minutes: float) -> str:
    needed = max(math.ceil(usual_minutes / minutes), evenings + 1)
    told = _("One evening can't hold these stages.") if evenings == 1 else _("So few evenings can't hold these stages.")
    advice = ngettext(
        "They need about %(count)s evening of this length: ask for more, or shorten them.",
        "They need about %(count)s evenings of this length: ask for more, or shorten them.",
        needed,
    )
    return f"{told} {advice % {'count': needed}}"


@organiser_page
def set_up(request: HttpRequest, night_id: int) -> HttpResponse:
    """With any of the wish's fields in its address, it proposes afresh."""
    plan = _Plan(get_object_or_404(Night.objects.select_related("season"), pk=night_id))
    if request.method == "POST":
        plan.read(request)
        if "preview" in request.POST:
            return render(request, "league/tournaments/_outlook.html", plan.outlook())
        if plan.format and not request.POST.keys() & {"add", "drop"}:
            outlook = plan.outlook()
            more = {"name": plan.stakes.cleaned_data["name"], "breaks": outlook.get("breaks", [])}
            try:
                set_format(night_id, plan.format.to_json(), actor(request), **plan.wish.cleaned_data, **more)
            except Refusal as refusal:
                plan.problem = refusal.explain(_)
            else:
                messages.success(request, _("The format is saved."))
                if outlook.get("too_long"):
                    messages.warning(request, outlook["too_long"])
                return redirect(plan.night)
        if not all(form.is_valid() for form in (plan.wish, plan.stakes, *plan.stages)):
            plan.problem = _("Something here can't be used as it is. It is marked below.")
    elif plan.saved and (plan.begun or not request.GET):
        plan.show(plan.saved.format)
    else:
        plan.wish = WishForm({**plan.wish.data, **request.GET.dict()})
        if plan.wish.is_valid():
            plan.propose()
    begun = outline(plan.saved.format, MOST_PLAYERS)[: len(plan.begun)] if plan.saved else []
    context = {
        "night": plan.night,
        "plan": plan,
        "begun": begun,
        "stages_open": request.method == "POST",
        "can_add": len(begun) + len(plan.stages) < MOST_STAGES,
    }
    return render_admin(request, "league/tournaments/set_up.html", plan.night, **context, **plan.outlook())


@organiser_page
@require_POST
def remove(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    with showing_refusals(request):
        remove_format(night_id, actor(request))
        messages.success(request, _("This is an ordinary night."))
    return redirect(night)
