import gc
import os
import socket
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from filelock import FileLock, Timeout
from waitress.server import create_server

from league.accounts import first_invitation
from league.demo import make_sample_club
from league.project.workers import stop_on_sigterm, workers
from league.project.wsgi import application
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
            call_command("upgrade")
            if options["demo"]:
                make_sample_club()
            server = create_server(application, sockets=[listener], **_server_options())
            with workers(beat=True) if settings.INNER_WORKER else nullcontext():
                self._announce(listener.getsockname()[1], options["lan"])
                connection.close()
                _tune_interpreter()
                server.run()

    def _announce(self, port: int, lan: bool) -> None:
        origin = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        lines = [f"Newmarket League is at {origin}/", f"Its data is in {settings.DATA_DIR}"]
        if lan and not settings.PUBLIC_URL:
            phones = [f"Phones on this network: http://{address}:{port}/" for address in lan_addresses()]
            lines += phones or ["This computer is on no network yet. The admin shows its address once it is."]
        if welcome := first_invitation():
            lines.append(f"Make your organiser's account at this one-time link:\n\n    {origin}{welcome}\n")
        self.stderr.write("\n".join([*lines, "Press Ctrl-C to stop."]), style_func=str)
        if welcome and sys.stderr.isatty() and (sys.platform != "linux" or "DISPLAY" in os.environ):
            webbrowser.open(origin + welcome)


@contextmanager
def _only_server() -> Iterator[None]:
    """One SQLite database has one server. PostgreSQL may have several."""
    lock = FileLock(settings.DATA_DIR / "serve.lock", blocking=False)
    try:
        held = lock.acquire() if connection.vendor == "sqlite" else nullcontext()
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


def _server_options() -> dict[str, Any]:
    options: dict[str, Any] = {
        "threads": 6,
        "connection_limit": 500,  # every phone in the hall keeps one open; Windows allows 512 at most
        "channel_timeout": 30,
        "asyncore_use_poll": True,
        "max_request_body_size": settings.MAX_UPLOAD_BYTES,
        "ident": None,
    }
    if settings.BEHIND_HTTPS:
        options |= {"url_scheme": "https", "trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-for"}}
    return options


def _tune_interpreter() -> None:
    # A request gives up the interpreter at every query, and by default a busy thread then keeps it for 5 ms.
    sys.setswitchinterval(0.0003)
    gc.freeze()  # or each full collection walks all of Django again
