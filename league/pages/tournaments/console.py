"""What a tournament puts on the night console: its next step, its bracket, and what needs deciding."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from engine.rules import MIN_SEATS
from league.formats import Kind
from league.models import Player
from league.models.stage import Name
from league.nights.room import Room, by_name
from league.pages.tournaments.bracket import bracket, level_detail, podium
from league.pages.tournaments.evenings import roll_call, why_not_continue
from league.pages.tournaments.moves import bags_of, latest_moves
from league.running import Do, NextStep
from league.standings.stages import Step
from league.tournaments.drafting import name_of
from league.tournaments.interludes import interlude_of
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


def console_context(cup: TournamentRoom, step: NextStep, usual: dict[str, Any]) -> dict[str, Any]:
    """Laid over the console's `usual` one."""
    room, progress = cup.room, cup.progress
    moves, interlude = latest_moves(cup), interlude_of(cup)
    on_the_day = interlude if interlude and interlude.night == room.night else None
    heading, action = _heading_and_button(cup, step)
    shown = {
        "heading": heading,
        "action": action,
        "detail": _detail(cup),
        "problem": step.problem,
        "bracket": bracket(cup),
        "podium": podium(cup) if progress.finished else None,
        "moves": moves if room.draft else None,
        "has_slips": bool(moves),
        "begun": bool(progress.tables),
        "finished": progress.finished,
        "time_called": progress.time_called,
        "last_sitting": cup.sittings[-1] if cup.sittings else None,
        "can_draft": step.do in (Do.START, Do.CONTINUE_LATER) or (step.do == Do.WAIT and _can_draft_ahead(cup)),
        "upsets": upset_notices(cup),
        "turnout": _turnout(cup),
        "cup": cup.tournament,
        "interlude": interlude if not on_the_day else None,
        "roll_call": roll_call(cup, on_the_day) if on_the_day and room.present else None,
        "may_continue": not why_not_continue(cup),
        "goes_on_at": cup.goes_on_at,
        "has_bags": bool(bags_of(cup)),
    }
    context = {"tournament": shown, "results": []}
    if on_the_day and (due := [*on_the_day.through, *on_the_day.level]) and "ticks" in usual:
        context |= _expecting(due, usual["ticks"], room)
    if (draft := room.draft) and not cup.format.admits_latecomers(draft.stage or 0, draft.step):
        drafted = draft.seating.taken  # the others are out, not sitting out
        context |= {"sitting_out": [each for each in usual["sitting_out"] if each.player.pk in drafted], "left_out": []}
    latecomers_wait = progress.current and cup.format.admits_latecomers(*progress.current)
    return context if latecomers_wait else context | {"waiting": []}


def _expecting(due: list[Player], ticks: list[tuple[Player, bool, bool]], room: Room) -> dict[str, Any]:
    """The tick list, with those who are through at its head."""
    first = [(player, player in room.present, False) for player in due]
    return {"ticks": first + [each for each in ticks if each[0] not in due], "through": due, "offers_last_time": False}


def upset_notices(cup: TournamentRoom) -> list[dict[str, Any]]:
    """What `_upsets.html` needs."""
    notices = []
    for upset in cup.upsets:
        due, undue, level = (by_name(Player.objects.filter(pk__in=ids)) for ids in upset.doubt[:3])
        notices.append({"sitting": upset.sitting, "due": due, "undue": undue, "level": level, "seats": upset.doubt[3]})
    return notices


def is_unfinished(room: Room) -> bool:
    """Whether the night is a tournament that has begun and has no winner yet, nor an evening to go on at."""
    cup = TournamentRoom.find(room)
    return bool(cup and cup.progress.tables and not cup.progress.finished and not cup.goes_on_at)


def winners_sentence(cup: TournamentRoom) -> str:
    names = sorted(cup.players[who].label for who, rank in cup.progress.order.items() if rank == 1)
    return (_("%(names)s wins") if len(names) == 1 else _("%(names)s share the win")) % {"names": ", ".join(names)}


def _heading_and_button(cup: TournamentRoom, step: NextStep) -> tuple[str, Action | None]:
    """Where it has no button of its own, that of an ordinary night serves."""
    room, progress, upcoming = cup.room, cup.progress, cup.progress.upcoming

    def url(name: str) -> str:
        return reverse(name, args=[room.night.pk])

    match step.do:
        case Do.WAIT:
            return _WORDS[room.playing[-1].name].playing % {"step": room.playing[-1].step}, None
        case Do.NAME_WINNER:
            return _("Every result is in"), Action(_("Name the winner"), url("tournament-winner"), post=True)
        case Do.ENTER_RESULTS if room.owed:
            return _("A result is missing"), Action(_("Enter results"), url("night-counts"))
        case Do.ENTER_RESULTS:
            table = reverse("match", args=[progress.missing[0].match])
            return _("A result is missing"), Action(_("Go to that table"), table)
        case Do.CONTINUE_LATER:
            return _over(cup, upcoming), Action(_("Continue another evening"), url("tournament-continue"))
        case Do.CHECK_IN if progress.tables:
            return _over(cup, upcoming), Action(_("Check players in"), "#door-name")
        case Do.END_EARLY:
            return _("Too few are left to play on"), Action(_("End it here"), url("tournament-time"))
        case Do.SEAT_AGAIN:
            return _("The seating is out of date"), Action(_("Draw again"), url("tournament-seat"), post=True)
        case Do.START if room.draft and upcoming:
            values = {"step": upcoming.step, "ante": cup.rules_for(upcoming).ante}
            return _("The seating is ready"), Action(_WORDS[room.draft.name].start % values, form="start")
        case Do.SEAT if upcoming:
            name = name_of(cup.format, upcoming.stage, len(cup.candidates(upcoming)))
            label = _WORDS[name].seat % {"step": upcoming.step}
            return _over(cup, upcoming), Action(label, url("tournament-seat"), post=True)
    return winners_sentence(cup) if progress.finished else _over(cup, upcoming), None


def _over(cup: TournamentRoom, upcoming: Step | None = None) -> str:
    if not cup.progress.tables or not (cup.room.sitting_number or cup.goes_on_at):
        here = len(cup.room.present)
        return ngettext("%(players)s player is here", "%(players)s players are here", here) % {"players": here}
    last = cup.progress.tables[-1]
    if not last.name and upcoming and upcoming.stage > last.stage:
        return _("Qualifying is over")
    return _WORDS[last.name].over % {"step": last.step}


def _detail(cup: TournamentRoom) -> str:
    current = cup.progress.current
    if current and cup.stage_of(current).kind == Kind.FREEZE_OUT and not cup.progress.finished:
        return level_detail(cup)
    return "" if cup.tournament.display_name == cup.night.title else cup.tournament.display_name


def _can_draft_ahead(cup: TournamentRoom) -> bool:
    return bool((step := cup.progress.upcoming) and not cup.needs_results(step))


def _turnout(cup: TournamentRoom) -> dict[str, int] | None:
    """Until the first draw, if the format was proposed for another number than have come."""
    expected, here = cup.tournament.expected, len(cup.room.present)
    if cup.progress.tables or not cup.tournament.style or not expected or here < MIN_SEATS or here == expected:
        return None
    return {"expected": expected, "here": here}
