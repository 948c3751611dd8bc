import gc
import os
import socket
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.urls import reverse
from filelock import Timeout

from league.accounts import first_invitation
from league.backups.damage import Damage, find_damage, is_laptop
from league.backups.databases import is_behind
from league.backups.recovery import advice, rescue, serving_lock
from league.backups.upgrading import upgrade
from league.demo import make_sample_club
from league.project.server import Server
from league.project.workers import stop_on_sigterm, workers
from tables.web.addresses import lan_addresses


class Command(BaseCommand):
    help = "Migrate the database and serve the club."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # the command line looks for --demo before the settings are read
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in")
        parser.add_argument("--demo", action="store_true", help="use a sample club, kept apart from real data")

    def handle(self, *args: Any, **options: Any) -> None:
        settings.SERVING_LAN = options["lan"]
        with stop_on_sigterm(), _only_server(), _listen(options["port"], options["lan"]) as listener:
            server, port = Server(listener), listener.getsockname()[1]
            origin = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
            if damage := find_damage():
                self._offer_recovery(damage, origin)
                server.run_while(lambda: rescue.stopped)
            else:
                upgrade()
            if options["demo"] and not damage:
                make_sample_club()
            with workers(beat=True) if settings.INNER_WORKER else nullcontext():
                self._announce(origin, port, options["lan"], welcome=None if damage else first_invitation())
                connection.close()
                _tune_interpreter()
                server.run()

    def _offer_recovery(self, damage: Damage, origin: str) -> None:
        """A club that is only partly damaged is still served, so that its latest results can be read off."""
        rescue.begin(stopped=damage is not Damage.PARTLY or is_behind(connection, "The database"))
        connection.close()
        link = origin + reverse("recover", args=[rescue.key])
        self.stderr.write(f"{advice(damage)}\nOr choose in the browser, at this private link:\n\n    {link}\n\n")
        if rescue.stopped:
            self.stderr.write("Nothing else is served until then. Press Ctrl-C to stop.", style_func=str)
        _open_browser(link)

    def _announce(self, origin: str, port: int, lan: bool, welcome: str | None) -> None:
        lines = [f"Newmarket League is at {origin}/", f"Its data is in {settings.DATA_DIR}"]
        if lan and not settings.PUBLIC_URL:
            phones = [f"Phones on this network: http://{address}:{port}/" for address in lan_addresses()]
            lines += phones or ["This computer is on no network yet. The admin shows its address once it is."]
        if welcome:
            lines.append(f"Make your organiser's account at this one-time link:\n\n    {origin}{welcome}\n")
        self.stderr.write("\n".join([*lines, "Press Ctrl-C to stop."]), style_func=str)
        if welcome:
            _open_browser(origin + welcome)


def _open_browser(link: str) -> None:
    if sys.stderr.isatty() and (sys.platform != "linux" or "DISPLAY" in os.environ):
        webbrowser.open(link)


@contextmanager
def _only_server() -> Iterator[None]:
    """One SQLite database has one server. PostgreSQL may have several."""
    try:
        held = serving_lock().acquire() if is_laptop() else nullcontext()
    except Timeout:
        raise CommandError(
            f"The club in {settings.DATA_DIR} is being served already. Stop that server first."
        ) from None
    with held:
        yield


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("" if lan else "127.0.0.1", port))
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise CommandError(f"Can't serve on port {port} ({cause}). Choose another with --port.") from None


def _tune_interpreter() -> None:
    # A request gives up the interpreter at every query, and by default a busy thread then keeps it for 5 ms.
    sys.setswitchinterval(0.0003)
    gc.freeze()  # or each full collection walks all of Django again
