"""Slowing down guesses. Only failures count, so a hall that shares one address is not shut out by its own traffic."""

import ipaddress
from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import caches
from django.http import HttpRequest

from tables.keys import digest


def caller(request: HttpRequest) -> str:
    """Whom to count against. With IPv6 that is a whole network, since a device picks its own address within it."""
    address = request.META["REMOTE_ADDR"]
    with suppress(ValueError):
        if not ipaddress.IPv6Address(address).ipv4_mapped:
            return str(ipaddress.IPv6Network((address, 64), strict=False))
    return address


@dataclass(frozen=True)
class Throttle:
    name: str
    failures: int
    seconds: int

    def is_blocked(self, who: str) -> bool:
        return caches["throttle"].get(self._key(who), 0) >= self.failures

    def fail(self, who: str) -> None:
        if not caches["throttle"].add(self._key(who), 1, self.seconds):
            caches["throttle"].incr(self._key(who))

    def _key(self, who: str) -> str:
        return f"throttle:{self.name}:{digest(who)}"
