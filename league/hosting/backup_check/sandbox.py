import os
import shutil
import subprocess
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from engine.errors import Refusal
from tables.keys import new_key

UPLOAD, REBUILT, REFUSAL = "upload.zip", "club.sqlite3", "refusal.txt"  # files in the sandbox

_LONGEST = 540  # seconds on a busy machine; its own limit on CPU time is much lower
_PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "HOME")


def rebuild_in_sandbox(backup: Path | IO[bytes], name: str, database: Path) -> None:
    """Put that backup's club in the file `database`, or refuse it."""
    sandbox = database.with_name("sandbox")
    sandbox.mkdir()
    opened = backup.open("rb") if isinstance(backup, Path) else nullcontext(backup)
    with opened as file, (sandbox / UPLOAD).open("wb") as copy:
        shutil.copyfileobj(file, copy)
    environment = {variable: os.environ[variable] for variable in _PASSED_ON if variable in os.environ} | {
        "DJANGO_SETTINGS_MODULE": "league.project.settings",
        "NEWMARKET_DATA": str(sandbox),
        "NEWMARKET_SECRET_KEY": new_key(),
        "NEWMARKET_TIME_ZONE": "UTC",
        "PYTHONUTF8": "1",
    }
    command = [sys.executable, "-m", "league.hosting.backup_check", name, get_language()]
    with suppress(subprocess.SubprocessError):
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(command, cwd=settings.CODE_DIR, env=environment, timeout=_LONGEST, check=True, **quiet)  # type: ignore[call-overload]
        (sandbox / REBUILT).replace(database)
        return
    if (sandbox / REFUSAL).exists():
        raise Refusal("%(sentence)s", sentence=(sandbox / REFUSAL).read_text("utf-8"))
    raise Refusal(_("%(path)s needs more time or memory than this host allows. Nothing was changed."), path=name)
