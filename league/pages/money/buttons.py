"""What the one-tap buttons do. Each sends the amount that it showed, so a stale page writes nothing."""

import re
from decimal import Decimal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.models import BookLine, Night, Player, Season
from league.money import book, door, prizes
from league.money.treasury import club_currency
from league.pages.posted import posted_number, posted_player
from tables.web.staff import actor, is_organiser

_AMOUNT = r"[0-9]{1,15}(?:\.[0-9]{1,3})?"


def press_at_night(request: HttpRequest, night: Night) -> str:
    """Returns what to tell them."""
    by = actor(request)
    if "paid" in request.POST:
        player, amount = _player_and_amount(request, "paid")
        door.pay_what_is_owed(night, player, amount, by)
        return _("%(name)s: paid, and owes nothing.") % {"name": player}
    if "everyone" in request.POST:
        total = door.everyone_paid(night, by, Decimal(_sent(request, "everyone", _AMOUNT)[0]))
        return _("%(amount)s is written in the book.") % {"amount": club_currency().show(total)}
    if "undo" in request.POST:
        ids = _sent(request, "undo", "[0-9]{1,18}( [0-9]{1,18})*")[0].split()
        return _undo(request, list(night.book_lines.filter(pk__in=ids)))
    return _press_for_a_prize(request, night)


def press_in_the_book(request: HttpRequest, season: Season) -> str:
    if "reverse" in request.POST:
        line = get_object_or_404(season.book_lines, pk=posted_number(request, "reverse"))
        book.reverse_line(line.pk, actor(request))
        return _("The line is reversed.")
    return _press_for_a_prize(request, season)


def _press_for_a_prize(request: HttpRequest, of: Night | Season) -> str:
    if "not_handed" in request.POST:
        return _undo(request, list(prizes.prize_lines(of, posted_player(request, "not_handed"))))
    player, amount = _player_and_amount(request, "handed")
    prizes.hand_over(of, player, amount, actor(request))
    return _("%(name)s: the prize is written in the book.") % {"name": player}


def _undo(request: HttpRequest, lines: list[BookLine]) -> str:
    if not is_organiser(request) and not all(book.helper_may_reverse(line, actor(request)) for line in lines):
        raise PermissionDenied
    book.reverse_lines([line.pk for line in lines], actor(request))
    return _("That is undone.")


def _player_and_amount(request: HttpRequest, name: str) -> tuple[Player, Decimal]:
    player_id, amount = _sent(request, name, f"([0-9]{{1,18}}) ({_AMOUNT})").groups()
    return get_object_or_404(Player, pk=player_id), Decimal(amount)


def _sent(request: HttpRequest, name: str, pattern: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, request.POST.get(name, "")):
        return found
    raise Refusal(_("That button was not understood. Load the page again."))
