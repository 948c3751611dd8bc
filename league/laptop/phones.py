"""Letting phones in, the address that they are given, and whether one has got through."""

from django.conf import settings
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league import local_state
from league.laptop.running_program import running_program
from tables.keys import new_key
from tables.web.addresses import lan_addresses

TRIAL_KEY = new_key()

_reached: set[str] = set()


def recall(lan: bool) -> None:
    """At the start. `lan` lets phones in for this once, whatever was chosen."""
    settings.SERVING_LAN = lan or bool(local_state.read("phones"))
    settings.PHONE_ADDRESS = local_state.read("address") or ""


def let_in(wanted: bool) -> None:
    assert running_program.controls
    running_program.controls.listen(wanted)
    settings.SERVING_LAN = wanted
    local_state.write("phones", wanted)
    _reached.clear()


def choose_address(address: str) -> None:
    """An empty one leaves the choice to us."""
    if address and address not in lan_addresses():
        raise Refusal(_("This computer no longer has that address. Choose another."))
    settings.PHONE_ADDRESS = address
    local_state.write("address", address)


def note_reached(origin: str) -> None:
    _reached.add(origin)


def was_reached(origin: str | None) -> bool:
    return origin in _reached


def note_printed(page: str, night_id: int | None, origin: str | None) -> None:
    """`page` is the route of something whose QR codes carry `origin`. With no night, it is for all of them."""
    if running_program.controls:
        local_state.write("printed", (local_state.read("printed") or {}) | {page: [night_id, origin]})


def printed_elsewhere(night_id: int, origin: str | None) -> list[str]:
    """The routes of that night's print-outs that lead to an address other than today's."""
    printed = local_state.read("printed") or {}
    return [page for page, (night, then) in printed.items() if night in (night_id, None) and then != origin]
