"""The copies that are made without anyone asking, in the data folder and in a second folder if one is named."""

import datetime
import shutil
from pathlib import Path

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league import local_state
from league.backups.copies import (
    KEPT,
    folder,
    is_intact,
    kept_copies,
    made_at,
    new_name,
    occasion_of,
    second_folder,
)
from league.backups.files import make_private_folder, replacing
from league.backups.writing import noting_failure, write_backup
from tables.models import Match

_EVERY = datetime.timedelta(minutes=15)
_REMEMBERED = 1000  # names; a second folder may come back after months


def keep_copy(occasion: str) -> Path:
    """Back up, and only then prune the older copies of that occasion."""
    path = folder() / new_name(occasion)
    with noting_failure(path):
        folder().mkdir(exist_ok=True)
    write_backup(path)
    kept, order = {copy.name for copy in kept_copies()}, local_state.read("order") or []
    recent = set(order[-_REMEMBERED:])
    local_state.write("order", [*(name for name in order if name in kept or name in recent), path.name])
    _prune(occasion, folder())
    return path


def keep_copy_if_due() -> None:
    """At most every quarter of an hour, and only if a match has changed since the last copy."""
    now, changed = timezone.now(), Match.objects.all()
    if (copies := kept_copies()) and (last := made_at(copies[0])) <= now:  # or else the clock has been put back
        if now - last < _EVERY:
            return
        changed = changed.filter(changed_at__range=(last - datetime.timedelta(minutes=1), now + _EVERY))
    if changed.exists():
        keep_copy("during-night")


def name_second_folder(typed: str) -> None:
    """With no name, stop copying there. Otherwise it gets a copy at once."""
    typed = typed.strip().strip("\"'")  # Windows's "Copy as path" adds quotes
    if not typed:
        local_state.write("second_folder", None)
        return
    try:
        path = Path(typed).expanduser()
        if not path.is_absolute() or not path.is_dir():
            raise Refusal(_("There is no folder %(path)s on this computer. Give its whole path."), path=typed)
        make_private_folder(path / "newmarket-backups")
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(_("The folder %(path)s can't be written to: %(cause)s."), path=typed, cause=cause) from None
    keep_copy("during-night")
    local_state.write("second_folder", {"path": str(path), "reached_at": None, "behind": True})
    update_second_folder()


def update_second_folder() -> None:
    """Give it the newest copy of each occasion, if it lacks them. One that is out of reach catches up later."""
    named, second = local_state.read("second_folder"), second_folder()
    if not second:
        return
    newest = [copy for occasion in KEPT for copy in kept_copies(occasion)[:1]]
    try:
        for copy in newest:
            if not (second / copy.name).exists():
                _send(copy, second)
        news = {"reached_at": timezone.now().isoformat(), "behind": False, "sent": [copy.name for copy in newest]}
    except OSError:
        news = {"behind": any(copy.name not in named.get("sent", ()) for copy in newest)}
    if second_folder() == second:  # the organiser may have named another meanwhile
        local_state.write("second_folder", named | news)


def _send(copy: Path, second: Path) -> None:
    with replacing(second / copy.name) as new:
        with copy.open("rb") as source, new.open("wb") as target:
            shutil.copyfileobj(source, target)
        if not is_intact(new):
            raise OSError
    _prune(occasion_of(copy), second)


def _prune(occasion: str, where: Path) -> None:
    """In a second folder, only what this computer put there: another club may share it."""
    ours = set(local_state.read("order") or [])
    copies = [copy for copy in kept_copies(occasion, where) if where == folder() or copy.name in ours]
    for old in copies[KEPT[occasion] :]:
        old.unlink(missing_ok=True)
