"""Slowing down guesses. Only failures count, so a hall that shares one address is not shut out by its own traffic."""

from dataclasses import dataclass

from django.core.cache import caches

from tables.keys import digest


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
