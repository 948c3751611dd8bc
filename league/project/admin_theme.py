"""How Unfold looks, and what its sidebar offers."""

import re
from typing import Any

from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

_WEIGHTS = (50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 950)
_CREAM = "#faf7ee #f3eedf #e2dcc8 #c9c4b1 #9aa397 #5c675e #465249 #33423a #22312a #15211b #0c1511"
_GREEN = "#edf7f0 #d5eedd #addcbe #8fd6ab #6ccb93 #4dba7c #14603b #104f31 #0d4029 #0a3321 #052014"

# The first that a path fits is the menu's current item. All the rest of the admin belongs to Settings.
_SECTIONS = {
    "admin:index": r"/admin/(results/)?$",
    "admin:league_night_changelist": r"/admin/(league/night|nights|matches|standings/\d+/nights|seasons/\d+/plan)/",
    "standings:index": r"/admin/standings/",
    "admin:league_player_changelist": r"/admin/(league/player|players)/",
    "settings": "",
}


def _sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    menu = [
        (_("Tonight"), "playing_cards", "admin:index"),
        (_("Standings"), "leaderboard", "standings:index"),
        (_("Nights"), "calendar_month", "admin:league_night_changelist"),
        (_("Players"), "group", "admin:league_player_changelist"),
        (_("Settings"), "settings", "settings"),
    ]
    current = next(page for page, paths in _SECTIONS.items() if re.match(paths, request.path))
    items = [{"title": title, "icon": icon, "link": reverse(to), "active": to == current} for title, icon, to in menu]
    return [{"items": items}]


UNFOLD = {
    "SITE_TITLE": "Newmarket League",
    "SITE_HEADER": "Newmarket League",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "href": lambda request: static("tables/icon.svg")}],
    "SHOW_HISTORY": False,
    "SHOW_VIEW_ON_SITE": False,
    "STYLES": [lambda request: static("tables/cardroom.css"), lambda request: static("league/admin.css")],
    "LOGIN": {"form": "league.pages.accounts.login.LoginForm"},
    "COLORS": {
        "base": dict(zip(map(str, _WEIGHTS), _CREAM.split(), strict=True)),
        "primary": dict(zip(map(str, _WEIGHTS), _GREEN.split(), strict=True)),
    },
    "SIDEBAR": {"navigation": _sidebar},
}
