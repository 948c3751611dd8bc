"""Setting up a dealt table, and which device holds each seat."""

import re
import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from engine import fields
from engine.bots import BOTS
from engine.errors import Conflict, Refusal
from tables import score_sheet
from tables.dealt.moves import changing
from tables.dealt.tasks import play
from tables.facts import fact
from tables.history import record_change
from tables.keys import digest, new_key
from tables.models import DealtTable, Match, SeatLink
from tables.nudges import nudge

LEAST_MOVE_SECONDS, MOST_MOVE_SECONDS = 5, 3600
MOST_DEVICE_CHANGES = 20  # for one link, since each is a line of the history
_SECRET = re.compile(r"[A-Za-z0-9_-]{16,100}")


def set_up(match: Match, practice: bool) -> None:
    """Make the links of a newly opened match, and ask for the first deal."""
    seats = list(match.seats.all())
    for seat in seats:
        if seat.bot:
            fields.one_of(seat.bot, "bot", BOTS)
    match.seats.filter(bot="").update(took_part=False)
    table = DealtTable.objects.create(match=match, practice=practice)
    SeatLink.objects.bulk_create(SeatLink(table=table, seat=seat) for seat in (None, *seats) if not (seat and seat.bot))
    nudge(play, match.pk, match.version)


def holds(holder: str, device: str) -> bool:
    """`holder` is a link's `device`."""
    return bool(holder) and secrets.compare_digest(holder, digest(device))


@transaction.atomic
def claim(link: SeatLink, move_here: bool, device: str = "") -> str:
    """Give the seat to the device that asks. Returns the secret which that device must show from now on.

    A device that brings its own secret can ask again if the answer is lost.
    """
    assert link.seat
    if device and not _SECRET.fullmatch(device):
        raise Refusal(_("A device's secret must be 16 to 100 letters, digits or dashes."))
    device = device or new_key()
    with changing(link.table_id) as game:
        held = game.people[link.seat.number]
        if held.key != link.key:
            raise SeatLink.DoesNotExist
        if held.device and not holds(held.device, device):
            if not move_here:
                raise Conflict(_("This seat is open on another device."))
            if game.running:
                if len(held.moved_in) >= MOST_DEVICE_CHANGES:
                    raise Conflict(_("This seat has changed device too often. Ask the organiser for a new link."))
                held.moved_in.append(game.state.rounds_played + 1)
                record_change(fact("someone", who=link.seat), fact("seat_moved"), match=game.match)
        held.device, held.away = digest(device), False
        held.save()
        if link.seat.number in game.waiting_for:
            game.table.deadline = None  # their time starts now
    return device


@transaction.atomic
def replace_link(link: SeatLink, by: str) -> None:
    """The old link stops working. Whoever opens the new one moves the seat, in sight of the table."""
    match = Match.objects.lock(link.table_id)
    moved_in = SeatLink.objects.get(pk=link.pk).moved_in[-MOST_DEVICE_CHANGES // 2 :]  # which leaves room for more
    SeatLink.objects.filter(pk=link.pk).update(key=new_key(), moved_in=moved_in)
    record_change(
        by, fact("seat_link_replaced", name=link.seat) if link.seat else fact("spectator_link_replaced"), match=match
    )


def hand_over(seat_id: int) -> None:
    """Someone else has the seat now, so its link and its device stop working. The match must be locked."""
    SeatLink.objects.filter(seat=seat_id).update(key=new_key(), device="", moved_in=[])


@transaction.atomic
def replace_all_links(match_id: int) -> None:
    """Every link and device that it had stops working."""
    score_sheet.touch(Match.objects.lock(match_id))
    for link in SeatLink.objects.filter(table=match_id):
        SeatLink.objects.filter(pk=link.pk).update(key=new_key(), device="")


@transaction.atomic
def set_move_seconds(match_id: int, seconds: int) -> None:
    fields.whole(seconds, "move_seconds", LEAST_MOVE_SECONDS, MOST_MOVE_SECONDS)
    with changing(match_id) as game:
        game.table.move_seconds, game.table.deadline = seconds, None
