"""What pages may ask of the program that serves them, when it runs on the organiser's own computer."""

import os
import secrets
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse

from tables.keys import new_key

_RESET_LASTS = 600  # seconds
_RESET_PAUSE = 5  # between two offers, so that nobody can bury the desktop in windows


@dataclass
class Controls:
    origin: str
    listen: Callable[[bool], None]  # to the network, or to this computer alone
    stop: Callable[[], None]


@dataclass
class RunningProgram:
    controls: Controls | None = None  # `serve` sets them on a laptop; a server has none
    _reset_key: str = ""
    _offered_at: float = float("-inf")

    def offer_reset(self) -> None:
        """A proxy can look just like this computer's browser, so the link is never sent to whoever asked for it.

        It opens on this computer's own screen, and is printed in the program's window.
        """
        if not self.controls or time.monotonic() - self._offered_at < _RESET_PAUSE:
            return
        if not self.resets_with(self._reset_key):
            self._reset_key = new_key()
        self._offered_at = time.monotonic()
        link = self.controls.origin + reverse("reset-password", args=[self._reset_key])
        print(f"To set a new password, open this one-time link:\n\n    {link}\n", file=sys.stderr, flush=True)
        open_browser(link)

    def resets_with(self, key: str) -> bool:
        fresh = time.monotonic() - self._offered_at < _RESET_LASTS
        return fresh and bool(key) and secrets.compare_digest(self._reset_key, key)

    def end_reset(self) -> None:
        self._reset_key, self._offered_at = "", float("-inf")


running_program = RunningProgram()


def has_screen() -> bool:
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def open_browser(link: str) -> None:
    """In a thread, because starting some browsers doesn't return until they are closed."""
    if has_screen():
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
