"""On a host, a command acts on the club that NEWMARKET_CLUB names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, get_commands

from league.hosting.clubs import club_called
from league.hosting.entering import inside
from league.hosting.releases import note_release, prepare_host

_NEED_NO_DATABASE = {"check", "diffsettings", "makemessages", "compilemessages", "makemigrations", "spectacular"}
_FOR_THE_HOST = {"serve", "worker", "clubs"}


@contextmanager
def club_for(arguments: list[str]) -> Iterator[None]:
    command, name = arguments[0], os.environ.get("NEWMARKET_CLUB", "")
    if command in _NEED_NO_DATABASE or command not in get_commands() or {"-h", "--help"} & set(arguments):
        yield
        return
    prepare_host()
    if command in _FOR_THE_HOST or (command == "upgrade" and not name):
        yield
        return
    if not name:
        raise CommandError(
            f"This is a host of many clubs. Say which one `{command}` is for, with NEWMARKET_CLUB=NAME. "
            "`newmarket clubs list` shows them."
        )
    with inside(club_called(name)):
        yield
        if command in ("migrate", "restore"):
            note_release()
