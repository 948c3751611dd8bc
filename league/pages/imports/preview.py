"""The preview of an import: what was understood, what is asked, and the button that stores it."""

import hashlib
import uuid
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from django.contrib import messages
from django.forms import BoundField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.models import Season
from league.names import checked_name, near_matches
from league.pages.imports import uploads
from league.pages.imports.forms import AnswersForm
from league.seasons.starting import find_season
from league.sheets.answers import Option, Question
from league.sheets.headings import Role
from league.sheets.importing import holds_up_play, import_results, summary
from league.sheets.people import People
from league.sheets.planning import Plan, plan_import, read_file
from league.sheets.results import KEEP_MISCOUNTS, Found, FoundTable, Problem, first_causes
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals

_SHOWN = 200  # new players or tables; a page of more would be no use, and a form of more can't be sent
_MOST_COLUMNS = 500
_MOST_OPTIONS = 4  # that are shown with a table, since each means reading the file again


class _Shown(NamedTuple):
    """An option, and a table as it would read it."""

    option: Option
    table: FoundTable | None


@organiser_page
def preview(request: HttpRequest, key: uuid.UUID) -> HttpResponse:
    with showing_refusals(request):
        if (data := uploads.fetch(key)) is None:
            raise Refusal(_("That file has been imported already, or was kept too long. Choose it again."))
        return _preview(request, key, data, checked_name(request.GET.get("season", "")))
    return redirect("import")


def _preview(request: HttpRequest, key: uuid.UUID, data: bytes, season_name: str) -> HttpResponse:
    season, form = find_season(season_name), AnswersForm(request.POST)
    answers, choices = form.answers, form.choices()
    found = read_file(data, season, answers=answers, name="".join(filter(str.isprintable, request.GET.get("file", ""))))
    plan = plan_import(found, season, choices)
    # Store only what was shown: if an answer was changed since, show what it does first.
    reading = hashlib.sha256(
        repr((sorted(answers.roles.items()), sorted(answers.left_out), form.cleaned_data)).encode()
    )
    ready = not (plan.problems or form.errors or form.unknown_members)
    slow = ready and holds_up_play(plan.size)
    if request.POST.get("store") == reading.hexdigest() and ready:
        with showing_refusals(request):
            if slow and not request.POST.get("hold_up"):
                raise Refusal(_("A table is playing, and this import would make it wait. Tick the box to go ahead."))
            season, plan = import_results(found, season_name, actor(request), choices)
            uploads.discard(key)
            messages.success(request, summary(plan))
            return redirect("standings:season", season.pk)
    asked = next((problem.question for problem in plan.problems if problem.question), None)
    problems = first_causes(problem for problem in plan.problems if not problem.question)
    return render_admin(
        request,
        "league/imports/preview.html",
        _("Import results"),
        season_name=season.name if season else season_name,
        season=season,
        form=form,
        found=found,
        plan=plan,
        summary=summary(plan),
        dates=sorted({table.date for table in found.tables}),
        question=asked,
        options=asked and _options(asked, form, data, season, plan),
        problems=list(_with_their_rows(problems)),
        miscounted=answers.keep_miscounts or any(KEEP_MISCOUNTS in problem.flags for problem in problems),
        said=[field for field in form if _is_worth_showing(field, found)],
        left_out=_left_out(found, answers.left_out),
        tables=[table for table in plan.new if table.whole][:_SHOWN],
        columns=[(column, column.heading in answers.roles) for column in found.columns[:_MOST_COLUMNS]],
        other_roles={
            text: role for text, role in answers.roles.items() if text not in {c.heading for c in found.columns}
        },
        roles=Role.choices,
        reading=reading.hexdigest(),
        holds_up_play=slow,
        **_people(plan.people, form.prefixed("member:")),
    )


def _is_worth_showing(field: BoundField, found: Found) -> bool:
    """Under “What the file doesn't say”. The answer to a question is there only once it has been given."""
    if field.name == "encoding":
        return bool(found.encoding or not found.header)
    return field.name in ("order", "date", "chips") or (field.name in ("repeats", "missing") and bool(field.value()))


def _options(question: Question, form: AnswersForm, data: bytes, season: Season | None, plan: Plan) -> list[_Shown]:
    """Each with the first table that they don't all read alike."""
    if question.options[0].field == "repeats":
        return [_Shown(option, plan.repeats[0][0] if option.value == "keep" else None) for option in question.options]
    if question.options[0].field == "missing":
        return [_Shown(option, plan.new[0] if option.value == "replace" else None) for option in question.options]
    readings = []
    for option in question.options[:_MOST_OPTIONS]:
        posted = form.posted.copy()
        posted["answer"] = f"{option.field}={option.value}"
        tables = read_file(data, season, answers=AnswersForm(posted).answers).tables
        readings.append(sorted(tables, key=lambda table: table.source))
    differing = (tables for tables in zip_longest(*readings) if len({_as_read(table) for table in tables}) > 1)
    return [_Shown(*pair) for pair in zip_longest(question.options, next(differing, ()))]


def _as_read(table: FoundTable | None) -> object:
    return table and (str(table), *((seat.name, seat.chips, seat.place) for seat in table.seats))


def _with_their_rows(problems: list[Problem]) -> Iterator[tuple[Problem, str]]:
    """With what to send to leave the row out, on the first problem of each."""
    seen = set()
    for problem in problems:
        page, row = problem.source.page, problem.source.row
        text = f"{page}!{row}" if page else str(row)
        yield problem, text if row and text not in seen and not problem.source.column else ""
        seen.add(text)


def _left_out(found: Found, chosen: tuple[str, ...]) -> list[tuple[str, bool]]:
    return [(text, text in found.answers.left_out) for text in dict.fromkeys((*found.unread_pages, *chosen))]


def _people(people: People, typed: dict[str, str]) -> dict[str, Any]:
    """Those to ask about, and those who are simply new, each with any like name among the new."""
    unknown = [person for person in people.everyone if person.chosen or not person.player][:_SHOWN]
    doubtful = {person: players for person in unknown if (players := people.suggestions(person))}
    names = [person.name for person in unknown]
    return {
        "members": list(people.club.values()) if unknown else [],
        "doubtful": [(person, players, typed.get(person.key, "")) for person, players in doubtful.items()],
        "newcomers": [
            (
                person,
                near_matches(person.name, (name for name in names if name != person.name)),
                typed.get(person.key, ""),
            )
            for person in unknown
            if person not in doubtful
        ],
        "any_typed": any(typed.values()),
    }
