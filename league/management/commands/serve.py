import _thread
import gc
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.urls import reverse
from filelock import Timeout

from league import local_state
from league.accounts import first_invitation
from league.backups.damage import Damage, find_damage, is_laptop
from league.backups.databases import is_behind
from league.backups.recovery import advice, rescue, serving_lock
from league.backups.upgrading import upgrade
from league.demo import make_sample_club
from league.laptop import phones
from league.laptop.awake import awake_during_nights
from league.laptop.running_program import Controls, has_screen, open_browser, running_program
from league.project.server import LOOPBACK, Server, check_port_is_free, listen
from league.project.workers import stop_on_sigterm, workers
from tables.web.addresses import lan_addresses


class Command(BaseCommand):
    help = "Migrate the database and serve the club."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # the command line looks for --demo before the settings are read
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in")
        parser.add_argument("--demo", action="store_true", help="use a sample club, kept apart from real data")
        parser.add_argument(
            "--open",
            action="store_true",
            help="open the club in the browser, even if it is being served already; if the port is taken, use the next",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            held = serving_lock().acquire() if is_laptop() else nullcontext()  # PostgreSQL may have several servers
        except Timeout:
            if options["open"] and _open_running_club():
                return
            raise CommandError(
                f"The club in {settings.DATA_DIR} is being served already. Stop that server first."
            ) from None
        with held, stop_on_sigterm():
            local_state.write("running", None)
            phones.recall(options["lan"])
            with open_port(options["port"], tries=10 if options["open"] else 1) as listener:
                self._serve(Server(listener), listener.getsockname()[1], options["demo"], options["open"])

    def _serve(self, server: Server, port: int, demo: bool, opening: bool) -> None:
        origin = settings.PUBLIC_URL or f"http://{LOOPBACK}:{port}"
        if damage := find_damage():
            self._offer_recovery(damage, origin)
            server.run_while(lambda: rescue.stopped)
        else:
            upgrade()
        if demo and not damage:
            make_sample_club()
        if is_laptop() and not settings.PUBLIC_URL:
            running_program.controls = Controls(origin, server.listen_to, _stop_soon)
        with (
            workers(beat=True) if settings.INNER_WORKER else nullcontext(),
            awake_during_nights() if running_program.controls and has_screen() else nullcontext(),
        ):
            welcome = None if damage else first_invitation()
            link = origin + (f"{welcome}?or-home" if welcome else reverse("admin:index"))
            local_state.write("running", link)
            self._announce(origin, port, welcome)
            if welcome or (opening and not damage):
                open_browser(link)
            connection.close()
            tune_interpreter()
            server.run()

    def _offer_recovery(self, damage: Damage, origin: str) -> None:
        """A club that is only partly damaged is still served, so that its latest results can be read off."""
        rescue.begin(stopped=damage is not Damage.PARTLY or is_behind(connection, "The database"))
        connection.close()
        link = origin + reverse("recover", args=[rescue.key])
        self.stderr.write(f"{advice(damage)}\nOr choose in the browser, at this private link:\n\n    {link}\n\n")
        if rescue.stopped:
            self.stderr.write("Nothing else is served until then. Press Ctrl-C to stop.", style_func=str)
        local_state.write("running", link)
        open_browser(link)

    def _announce(self, origin: str, port: int, welcome: str | None) -> None:
        lines = [f"Newmarket League is at {origin}/", f"Its data is in {settings.DATA_DIR}"]
        if settings.SERVING_LAN and not settings.PUBLIC_URL:
            found = [f"Phones on this network: http://{address}:{port}/" for address in lan_addresses()]
            lines += found or ["This computer is on no network yet. The admin shows its address once it is."]
        if welcome:
            lines.append(f"Make your organiser's login at this one-time link:\n\n    {origin}{welcome}\n")
        self.stderr.write("\n".join([*lines, "Press Ctrl-C to stop."]), style_func=str)


def _open_running_club() -> bool:
    """After a second double click, the first may still be starting."""
    for _half_second in range(240):
        time.sleep(0.5)
        if link := local_state.read("running"):
            print(f"Newmarket League is running already, at {link}", file=sys.stderr)
            if has_screen():
                webbrowser.open(link)
            return True
    return False


def open_port(port: int, tries: int) -> socket.socket:
    for other in range(port, port + tries):
        try:
            check_port_is_free(other)
            return listen(other, settings.SERVING_LAN)
        except (OSError, OverflowError) as error:
            cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
    raise CommandError(f"Can't serve on port {port} ({cause}). Choose another with --port.")


def _stop_soon() -> None:
    """Once the page that says so has been sent."""
    threading.Timer(1, _thread.interrupt_main, [signal.SIGTERM]).start()


def tune_interpreter() -> None:
    # A request gives up the interpreter at every query, and by default a busy thread then keeps it for 5 ms.
    # Windows counts in whole milliseconds, and at none a waiting thread would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0003)
    gc.freeze()  # or each full collection walks all of Django again
