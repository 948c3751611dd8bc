import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import connection

from league.hosting.addresses import url_of
from league.hosting.releases import clubs_behind
from league.hosting.schemas import blueprint
from league.hosting.server import HostServer
from league.management.commands import serve
from league.project.workers import stop_on_sigterm


class Command(serve.Command):
    help = "Serve every club, and upgrade those that are behind."

    def handle(self, *args: Any, **options: Any) -> None:
        settings.SERVING_LAN = options["lan"]
        with stop_on_sigterm(), serve.open_port(options["port"], tries=1) as listener, _upgrading_meanwhile():
            blueprint()  # so that the first club to start doesn't wait for it
            server = HostServer(listener)
            lines = [
                f"Newmarket League is at {settings.PUBLIC_URL}/, and each club at {url_of('NAME')}/",
                f"Its data is in {settings.DATA_DIR}",
                "Anyone can start a club." if settings.HOSTING == "open" else "`newmarket clubs invite` invites one.",
                "Press Ctrl-C to stop.",
            ]
            self.stderr.write("\n".join(lines), style_func=str)
            connection.close()
            serve.tune_interpreter()
            server.run()


@contextmanager
def _upgrading_meanwhile() -> Iterator[None]:
    """In a process of its own, so that each club is served as soon as its turn is over."""
    if not clubs_behind():
        yield
        return
    command = [sys.executable, "-m", "league", "upgrade"]
    with subprocess.Popen(command, cwd=settings.CODE_DIR, env=_for_the_whole_host()) as upgrading:
        try:
            yield
        finally:
            upgrading.terminate()


def _for_the_whole_host() -> dict[str, str]:
    return os.environ | {"NEWMARKET_CLUB": "", "NEWMARKET_DATA": str(settings.DATA_DIR)}
