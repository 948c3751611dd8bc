"""What a tournament puts on the night console: its next step, its bracket, and what needs deciding."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from engine.errors import Conflict
from engine.rules import MIN_SEATS
from league.formats import Kind
from league.models import Night
from league.models.stage import Name
from league.nights.room import Room
from league.pages.tournaments.bracket import bracket, level_detail, podium
from league.pages.tournaments.moves import latest_moves
from league.standings.stages import Step
from league.tournaments.drafting import fewest_for, name_of, next_step, out_of_date
from league.tournaments.room import TournamentRoom


class Words(NamedTuple):
    seat: Any
    start: Any
    playing: Any
    over: Any


_WORDS: dict[str, Words] = {
    "": Words(
        gettext_lazy("Seat qualifying sitting %(step)s"),
        gettext_lazy("Start qualifying sitting %(step)s"),
        gettext_lazy("Qualifying sitting %(step)s is playing"),
        gettext_lazy("Qualifying sitting %(step)s is over"),
    ),
    Name.HEAT: Words(
        gettext_lazy("Seat the heats"),
        gettext_lazy("Start the heats"),
        gettext_lazy("The heats are playing"),
        gettext_lazy("The heats are over"),
    ),
    Name.QUARTER_FINAL: Words(
        gettext_lazy("Seat the quarter-finals"),
        gettext_lazy("Start the quarter-finals"),
        gettext_lazy("The quarter-finals are playing"),
        gettext_lazy("The quarter-finals are over"),
    ),
    Name.SEMI_FINAL: Words(
        gettext_lazy("Seat the semi-finals"),
        gettext_lazy("Start the semi-finals"),
        gettext_lazy("The semi-finals are playing"),
        gettext_lazy("The semi-finals are over"),
    ),
    Name.FINAL: Words(
        gettext_lazy("Seat the final"),
        gettext_lazy("Start the final"),
        gettext_lazy("The final is playing"),
        gettext_lazy("The final is over"),
    ),
    Name.LEVEL: Words(
        gettext_lazy("Seat level %(step)s"),
        gettext_lazy("Start level %(step)s, ante %(ante)s"),
        gettext_lazy("Level %(step)s is playing"),
        gettext_lazy("Level %(step)s is over"),
    ),
}


class Action(NamedTuple):
    """The large button. It posts to `url`, submits the page's `form`, or else is a link."""

    label: str
    url: str = ""
    post: bool = False
    form: str = ""


def console_context(room: Room, usual: dict[str, Any]) -> dict[str, Any]:
    """Laid over the console's `usual` one. Nothing on an ordinary night."""
    if not (event := TournamentRoom.find(room)):
        return {}
    progress = event.progress
    stale = out_of_date(event, room.draft) if room.draft else ""
    step, next_up = _next_up(event, stale) if room.night.status == Night.Status.OPEN else ("over", {})
    moves = latest_moves(event)
    shown = next_up | {
        "bracket": bracket(event),
        "podium": podium(event) if progress.finished else None,
        "moves": moves if room.draft else None,
        "has_slips": bool(moves),
        "begun": bool(progress.tables),
        "finished": progress.finished,
        "time_called": progress.time_called,
        "last_sitting": event.sittings[-1] if event.sittings else None,
        "can_draft": step == "start" or (step == "wait" and _can_draft_ahead(event)),
        "upsets": [
            (upset.sitting, *([event.players[each] for each in ids] for ids in (upset.gaining, upset.losing)))
            for upset in event.upsets
        ],
        "turnout": _turnout(event),
    }
    context = {"tournament": shown, "step": step, "out_of_date": stale, "results": []}
    if (draft := room.draft) and not event.format.admits_latecomers(draft.stage or 0, draft.step):
        drafted = dict(draft.made_for)  # the others are out, not sitting out
        context |= {"sitting_out": [each for each in usual["sitting_out"] if each.player.pk in drafted], "left_out": []}
    latecomers_wait = progress.current and event.format.admits_latecomers(*progress.current)
    return context if latecomers_wait else context | {"waiting": []}


def is_unfinished(room: Room) -> bool:
    """Whether the night is a tournament that has begun and has no winner yet."""
    event = TournamentRoom.find(room)
    return bool(event and event.progress.tables and not event.progress.finished)


def winners_sentence(event: TournamentRoom) -> str:
    names = sorted(event.players[who].label for who, rank in event.progress.order.items() if rank == 1)
    return (_("%(names)s wins") if len(names) == 1 else _("%(names)s share the win")) % {"names": ", ".join(names)}


def _next_up(event: TournamentRoom, stale: str) -> tuple[str, dict[str, Any]]:
    """The console's step, with the heading and the large button."""
    room, progress = event.room, event.progress

    def url(name: str) -> str:
        return reverse(name, args=[room.night.pk])

    def shown(heading: str, action: Action | None = None, **more: str) -> dict[str, Any]:
        return {"heading": heading, "action": action, "detail": _detail(event), **more}

    if room.playing:
        return "wait", shown(_WORDS[room.playing[-1].name].playing % {"step": room.playing[-1].step})
    if progress.finished:
        if event.tournament.announced:
            return "close", shown(winners_sentence(event))
        return "name", shown(_("Every result is in"), Action(_("Name the winner"), url("tournament-winner"), post=True))
    try:
        step = next_step(event)
    except Conflict as conflict:
        action = Action(_("Go to that table"), reverse("match", args=[progress.missing[0].match]))
        if room.owed:
            action = Action(_("Enter the final counts"), url("night-counts"))
        return "owed", shown(_("A result is missing"), action, problem=conflict.explain(_))
    here = len(event.candidates(step))
    if here < fewest_for(event, step):
        if not progress.tables:
            return "check_in", shown(_over(event))
        return "too_few", shown(_("Too few are left to play on"), Action(_("End it here"), url("tournament-time")))
    if room.draft and not stale:
        values = {"step": step.step, "ante": event.rules_for(step).ante}
        return "start", shown(_("The seating is ready"), Action(_WORDS[room.draft.name].start % values, form="start"))
    if room.draft:
        return "start", shown(_("The seating is out of date"), Action(_("Seat again"), url("tournament-seat"), True))
    label = _WORDS[name_of(event.format, step.stage, here)].seat % {"step": step.step}
    return "seat", shown(_over(event, step), Action(label, url("tournament-seat"), post=True))


def _over(event: TournamentRoom, upcoming: Step | None = None) -> str:
    if not event.progress.tables:
        here = len(event.room.present)
        return ngettext("%(players)s player is here", "%(players)s players are here", here) % {"players": here}
    last = event.progress.tables[-1]
    if not last.name and upcoming and upcoming.stage > last.stage:
        return _("Qualifying is over")
    return _WORDS[last.name].over % {"step": last.step}


def _detail(event: TournamentRoom) -> str:
    current = event.progress.current
    if current and event.stage_of(current).kind == Kind.FREEZE_OUT and not event.progress.finished:
        return level_detail(event)
    return event.tournament.get_style_display() or _("Tournament")


def _can_draft_ahead(event: TournamentRoom) -> bool:
    return bool((step := event.progress.upcoming) and not event.needs_results(step))


def _turnout(event: TournamentRoom) -> dict[str, int] | None:
    """Until the first draw, if the format was proposed for another number than have come."""
    expected, here = event.tournament.expected, len(event.room.present)
    if event.progress.tables or not event.tournament.style or not expected or here < MIN_SEATS or here == expected:
        return None
    return {"expected": expected, "here": here}
