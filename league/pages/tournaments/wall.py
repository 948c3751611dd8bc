"""What a tournament shows on the wall."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Night
from league.models.stage import Name, sitting_name
from league.nights.room import Room
from league.pages.tournaments.bracket import bracket, finishing_order, level_heading, podium
from league.pages.tournaments.console import winners_sentence
from league.pages.tournaments.moves import latest_moves
from league.tournaments.interludes import interlude_of
from league.tournaments.room import TournamentRoom


def wall_context(room: Room, chosen: str, timely: str) -> dict[str, Any]:
    """`timely` is what an ordinary night would show now. The bracket takes the place of its results."""
    cup = TournamentRoom.find(room)
    if not cup:
        return {}
    views = {"more_views": {"order": _("Finishing order")} if cup.progress.finished else {}}
    if not (room.tables or chosen in ("results", "order") or (cup.progress.tables and room.draft)):
        return views
    progress, show = cup.progress, chosen or timely
    last = progress.tables[-1] if progress.tables else None
    moves = latest_moves(cup)
    announced = progress.finished and (cup.tournament.announced or room.night.status != Night.Status.OPEN)
    shown: dict[str, Any] = {
        "heading": sitting_name(last.name, last.step) if last else _("Tournament"),
        "detail": _("your table · seat") if show == "seats" else "",
    }
    if chosen == "order":
        shown |= {"heading": cup.tournament.display_name, "placings": finishing_order(cup)}
        shown["detail"] = _("Finishing order") if progress.finished else _("The order so far")
        shown["board"] = "league/tournaments/_wall_order.html"
    elif announced and not chosen:
        shown |= {"heading": winners_sentence(cup), "board": "league/tournaments/_wall_podium.html"}
        shown["podium"] = podium(cup)
    elif moves and not chosen and (room.draft or (show == "seats" and moves.slips)):
        heading = level_heading(moves.level, moves.ante)
        shown |= {"heading": heading, "detail": _("who moves"), "moves": moves}
        shown["board"] = "league/tournaments/_wall_moves.html"
    elif show == "results" or (last and not chosen and _bracket_says_more(show, last.name, last.step)):
        shown |= {"detail": "", "board": "league/tournaments/_wall_bracket.html"}
        shown["bracket"] = bracket(cup, for_the_wall=True)
        if last and last.name == Name.LEVEL:
            left = len(cup.progress_of_those_here.stacks)
            shown["heading"] = level_heading(last.step, last.state.rules.ante)
            shown["detail"] = ngettext("%(left)s player left", "%(left)s players left", left) % {"left": left}
    if between := interlude_of(cup) if cup.goes_on_at else None:
        shown["detail"] = _("Continues on %(night)s") % {"night": between.night}
    return views | {"tournament": shown, "show": "tournament" if "board" in shown else show}


def _bracket_says_more(timely: str, name: str, step: int) -> bool:
    """A knockout's boxes are its seating too. Qualifying has nothing to rank in its first sitting."""
    if name in ("", Name.LEVEL):
        return (timely == "tables" and bool(name or step > 1)) or (bool(name) and step > 1)
    return True
