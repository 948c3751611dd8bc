"""How Unfold looks, and what its sidebar offers."""

from typing import Any

from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from league.laptop.desk import desk

_WEIGHTS = (50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 950)
_CREAM = "#faf7ee #f3eedf #e2dcc8 #c9c4b1 #9aa397 #5c675e #465249 #33423a #22312a #15211b #0c1511"
_GREEN = "#edf7f0 #d5eedd #addcbe #8fd6ab #6ccb93 #4dba7c #14603b #104f31 #0d4029 #0a3321 #052014"

_ALSO_WITHIN = {
    "admin:league_night_changelist": ("/admin/nights/", "/admin/matches/"),
    "admin:league_player_changelist": ("/admin/players/",),
    "admin:league_season_changelist": ("/admin/seasons/",),
}


def _sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    everyone = [
        (_("Tonight"), "playing_cards", "admin:index"),
        (_("Standings"), "leaderboard", "standings:index"),
        (_("Nights"), "calendar_month", "admin:league_night_changelist"),
        (_("Players"), "group", "admin:league_player_changelist"),
    ]
    organisers = [
        (_("Seasons"), "trophy", "admin:league_season_changelist"),
        (_("Club"), "settings", "club"),
        (_("History"), "history", "history"),
        (_("Accounts"), "key", "accounts"),
        (_("Backups"), "save", "backups"),
        (_("Import"), "upload_file", "import"),
    ]
    if desk.controls:
        everyone.append((_("This computer"), "laptop_windows", "computer"))
    groups = [everyone, organisers] if request.user.is_superuser else [everyone]
    return [{"items": [_item(request, *entry) for entry in group]} for group in groups]


def _item(request: HttpRequest, title: str, icon: str, to: str) -> dict[str, Any]:
    link = reverse(to)
    within = request.path.startswith((link, *_ALSO_WITHIN.get(to, ())))
    return {
        "title": title,
        "icon": icon,
        "link": link,
        "active": request.path == link if to == "admin:index" else within,
    }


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
