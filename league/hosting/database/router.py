from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS

from tables.this_club import club_key


class Router:
    """The host's tables are made outside any club, and a club's inside one, or in the SQLite file of its backup."""

    def allow_migrate(self, database: str, app_label: str, **_hints: Any) -> bool:
        is_a_club = database != DEFAULT_DB_ALIAS or club_key() is not None
        return is_a_club != (app_label in settings.APPS_OUTSIDE_THE_CLUB)
