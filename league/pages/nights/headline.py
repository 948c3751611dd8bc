"""The top of the console: where the night stands in a few words, and the one gold button."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Night
from league.nights.attendance import regulars
from league.nights.room import Room
from league.pages.tournaments.console import Action
from league.running import Do
from league.seasons.current import club_today
from league.seasons.habit import Habit
from league.standings.rows import Row


class Headline(NamedTuple):
    heading: str
    action: Action | None = None


def headline(room: Room, do: Do, habit: Habit, results: list[Row], is_tournament: bool) -> Headline:
    """For an ordinary night. A tournament has its own, and takes this one's button where it has none."""
    night, following = room.night, room.sitting_number + 1

    def link(label: str, page: str, *args: int) -> Action:
        return Action(label, reverse(page, args=args or [night.pk]))

    enter_results = link(_("Enter results"), "night-counts")
    match do:
        case Do.NOTHING if night.status == Night.Status.CANCELLED:
            return Headline(_("The night is cancelled"))
        case Do.NOTHING | Do.TELL_MEMBERS:
            return Headline(_winners(results), link(_("Tell the members"), "night-news"))
        case Do.CHECK_IN if not is_tournament and _was_played_without_us(room, habit):
            return Headline(_so_far(room), enter_results)
        case Do.CHECK_IN if not room.present and regulars(night, nights=1).exists():
            return Headline(_so_far(room), Action(_("Same as last time"), form="same-again"))
        case Do.CHECK_IN:
            return Headline(_so_far(room), Action(_("Check players in"), "#door-name"))
        case Do.SEAT:
            return Headline(_so_far(room), Action(_("Draw tables"), form="seating"))
        case Do.SEAT_AGAIN:
            return Headline(_("The seating is out of date"), Action(_("Draw again"), form="seating"))
        case Do.START:
            plain = following == 1 and room.has_one_sitting
            label = _("Start playing") if plain else _("Start sitting %(number)s") % {"number": following}
            return Headline(_("The tables are drawn"), Action(label, form="start"))
        case Do.WAIT:
            count = len(room.playing)
            heading = ngettext("%(tables)s table is playing", "%(tables)s tables are playing", count)
            on_paper = habit.final_chips and any(table in room.uncounted for table in room.playing)
            call_time = link(_("Call time"), "night-time", night.pk, room.sitting_number)
            return Headline(heading % {"tables": count}, enter_results if on_paper else call_time)
        case Do.ENTER_RESULTS:
            count = len(room.owed)
            heading = ngettext("%(count)s result is to be entered", "%(count)s results are to be entered", count)
            return Headline(heading % {"count": count}, late_sheet(room, habit) or enter_results)
    return Headline(_so_far(room), link(_("Finish the night"), "night-close"))


def late_sheet(room: Room, habit: Habit) -> Action | None:
    """The way to type the first result that is owed."""
    if not room.owed:
        return None
    first = room.owed[0]
    if first in room.uncounted and (habit.final_chips or len(room.owed) > 1):
        return Action(_("Enter results"), reverse("night-counts", args=[room.night.pk], query={"from": first.match_id}))
    return Action(_("Type the sheet"), reverse("match-grid", args=[first.match_id]))


def _was_played_without_us(room: Room, habit: Habit) -> bool:
    """Its day has passed; or it is from the calendar, nobody is checked in, and the club only writes down chips."""
    return room.night.date < club_today() or (habit.final_chips and bool(room.night.starts_at) and not room.present)


def _so_far(room: Room) -> str:
    if room.sitting_number and room.has_one_sitting:
        return _("Every result is in")
    if room.sitting_number:
        return _("Sitting %(number)s is over") % {"number": room.sitting_number}
    if here := len(room.present):
        return ngettext("%(players)s player is here", "%(players)s players are here", here) % {"players": here}
    return _("Nobody is checked in")


def _winners(results: list[Row]) -> str:
    if not (names := [row.player for row in results if row.rank == 1]):
        return _("The night is over")
    sentence = _("%(names)s wins") if len(names) == 1 else _("%(names)s share the win")
    return sentence % {"names": ", ".join(names)}
