"""Which part of the manual each screen links to."""

from django.urls import ResolverMatch

# By a route's name, or else by the module or package of its view.
TOPICS = {
    "admin:app_list": "start.md",
    "admin:index": "start.md",
    "admin:league_night_add": "points.md#planning-the-nights",
    "admin:league_night_delete": "points.md#planning-the-nights",
    "admin:league_player_add": "players.md",
    "admin:league_player_change": "players.md",
    "admin:league_player_changelist": "players.md",
    "admin:league_player_delete": "players.md",
    "admin:league_season_add": "points.md#ending-a-season",
    "admin:league_season_change": "points.md",
    "admin:league_season_changelist": "points.md",
    "admin:league_season_delete": "points.md",
    "admin:password_change": "handing-on.md#logins",
    "admin:password_change_done": "handing-on.md#logins",
    "club": "languages.md",
    "history": "handing-on.md#logins",
    "night-close": "night.md#finishing-a-night",
    "night-reopen": "night.md#finishing-a-night",
    "night-time": "night.md#when-something-goes-wrong",
    "open-table": "dealt.md",
    "player-anonymise": "players.md#removing-someones-name",
    "player-merge": "players.md#one-person-entered-twice",
    "restore": "safety.md#restoring-a-backup",
    "season-close": "points.md#ending-a-season",
    "season-manage": "points.md#publishing",
    "season-next": "points.md#ending-a-season",
    "settings": "start.md",
    "standings:nights": "points.md#planning-the-nights",
    "standings:odds": "points.md#title-odds",
    "standings:ratings": "points.md#ratings",
    "standings:tournament": "tournaments.md#who-finishes-above-whom",
    "tournament-continue": "tournaments.md#continue-another-evening",
    "league.pages.accounts": "handing-on.md#logins",
    "league.pages.club.backups": "safety.md#backups",
    "league.pages.club.habit": "night.md#saying-how-your-club-plays",
    "league.pages.club.home": "start.md",
    "league.pages.entering": "night.md#entering-a-nights-results",
    "league.pages.entering.correcting": "night.md#correcting-a-result",
    "league.pages.imports": "importing.md",
    "league.pages.laptop": "night.md#letting-phones-in",
    "league.pages.nights": "night.md#having-the-tables-drawn",
    "league.pages.nights.arrivals": "night.md#at-the-door",
    "league.pages.nights.door": "night.md#at-the-door",
    "league.pages.nights.moving": "points.md#planning-the-nights",
    "league.pages.nights.rules": "rules.md#your-clubs-rules",
    "league.pages.nights.tables": "night.md#when-something-goes-wrong",
    "league.pages.players": "players.md",
    "league.pages.seasons.adjustments": "points.md#adding-or-taking-points",
    "league.pages.seasons.calendar": "points.md#planning-the-nights",
    "league.pages.seasons.members": "points.md#guests-divisions-and-teams",
    "league.pages.seasons.news": "points.md#telling-the-members",
    "league.pages.seasons.rules": "rules.md#your-clubs-rules",
    "league.pages.seasons.scoring": "points.md#choosing-the-points",
    "league.pages.standings": "points.md#reading-the-standings",
    "league.pages.tournaments": "tournaments.md#run-it",
    "league.pages.tournaments.setting_up": "tournaments.md#set-one-up",
    "tables.dealt": "dealt.md",
    "tables.pages": "night.md#when-something-goes-wrong",
    "tables.pages.grid": "night.md#scoring-every-round-on-paper",
    "tables.rules": "rules.md#your-clubs-rules",
}


def topic_of(route: ResolverMatch) -> str:
    """A page of the manual, perhaps with an anchor; or nothing."""
    parts = route.func.__module__.split(".")
    keys = [route.view_name, *(".".join(parts[:size]) for size in range(len(parts), 0, -1))]
    return next((TOPICS[key] for key in keys if key in TOPICS), "")
