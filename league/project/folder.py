"""The data folder, which holds the SQLite database, the secret key and backups."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("NEWMARKET_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("newmarket-league", appauthor=False)


def secret_key(folder: Path) -> str:
    """Made on the first start, and kept."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
