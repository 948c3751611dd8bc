"""Whether a dealt table counts, and for whom. A person takes part by making a move; until then they are as a bot."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tables import host
from tables.models import Match, Seat


def counted_places(match: Match, seats: Sequence[Seat]) -> list[int | None] | None:
    """The people who took part, placed among themselves as the standings place them. None unless there are two."""
    places = match.state.places if match.status == Match.Status.FINISHED else None
    people = [seat.number for seat in seats if seat.is_opponent]
    if not places or len(people) < 2:
        return None
    ranked = sorted(places[number] for number in people)
    return [ranked.index(place) + 1 if number in people else None for number, place in enumerate(places)]


def verdict(match: Match, seats: Sequence[Seat]) -> tuple[bool | None, str]:
    """Whether it counts, or None while that depends on who plays, and the sentence that says so."""
    if match.dealing.practice:
        return False, _("This is practice: it doesn't count.")
    if match.status == Match.Status.VOID:
        return False, _("This match doesn't count.") if match.state.rounds_played else _(
            "No round was played, so this match doesn't count."
        )
    if sum(not seat.bot for seat in seats) < 2:
        return False, _("This match doesn't count: that takes at least two people.")
    if host.is_friendly(match):
        return False, _("This night is a friendly, so the match doesn't count for the season.")
    enough = sum(seat.is_opponent for seat in seats) >= 2
    missing = {"names": ", ".join(seat.label for seat in seats if not seat.took_part)}
    if match.status == Match.Status.FINISHED:
        if not enough:
            return False, _("This match doesn't count: fewer than two people made a move.")
        if missing["names"]:
            return True, _("This match counts, but not for those who made no move: %(names)s.") % missing
    elif not enough:
        return None, _("This match will count once two people have each made a move.")
    elif missing["names"]:
        return True, _("This match counts for those who make a move. Yet to move: %(names)s.") % missing
    if any(seat.bot for seat in seats):
        return True, _("This match counts. The people are placed among themselves, without the bots.")
    return True, _("This match counts.")


def if_time_is_called(match: Match) -> str:
    """What would become of the match."""
    if not match.state.rounds_played:
        return _("Its first round is not over, so the match will be void, and count for nobody.")
    counts, _in_words = verdict(match, list(match.seats.all()))
    if counts:
        return _("The round in hand is thrown in. The match ends where it stands, and counts.")
    return _("The round in hand is thrown in. The match ends where it stands, and doesn't count.")
