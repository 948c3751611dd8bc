"""Which club the code is working for. A laptop or a server has one. A host of many says which, for each job.

The database, Django's caches and the tasks follow it by themselves. Anything else that outlives a request, such as a
file or a value in memory, must be kept under `this_club().folder` or `this_club().key`: ids are alike in every club.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO

from django.conf import settings

CLUBS_IN_MEMORY = 40  # that a process keeps worked-out answers for


class NoClub(RuntimeError):
    """On a host, something needed a club and none was named."""


class ThisClub:
    """The only club of a laptop or a server. A host has a subclass."""

    key = ""
    is_hosted = False  # then its organisers are strangers to the computer, and are shown nothing of it

    @property
    def url(self) -> str:
        """Its public address, if it has one."""
        return settings.PUBLIC_URL

    @property
    def folder(self) -> Path:
        return settings.DATA_DIR

    def shown(self, path: Path) -> str:
        """As much of a path as an organiser may see."""
        return str(path)

    def check_room_for_dealt_table(self, bots_only: bool) -> None:
        """Refuse, if the club has as many as it may."""

    def unpack_if_untrusted(self, backup: Path | IO[bytes], name: str, database: Path) -> bool:
        """Returns whether it has put that backup's club, made safe, in the file `database`."""
        return False


_THE_ONLY_ONE = ThisClub()
_current: ContextVar[ThisClub | None] = ContextVar("club", default=None)


def this_club() -> ThisClub:
    if club := _current.get():
        return club
    if settings.HOSTING:
        raise NoClub("This is a host of many clubs, and none has been named.")
    return _THE_ONLY_ONE


def club_key() -> str | None:
    """None for what a host does outside any club."""
    club = _current.get()
    return club.key if club else None if settings.HOSTING else _THE_ONLY_ONE.key


@contextmanager
def working_for(club: ThisClub) -> Iterator[None]:
    token = _current.set(club)
    try:
        yield
    finally:
        _current.reset(token)
