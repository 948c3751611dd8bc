"""What must hold whatever has happened. The laws that compare two roads are with their actions."""

import re

from django.urls import reverse

from league.backups.restoring import restore_backup
from league.backups.writing import write_backup
from league.models import Player, Season, Table, Tournament
from league.pages.tournaments.personal import public_context
from league.seasons.managing import SCORING_FIELDS
from league.sheets.exporting import export_file
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.standings.highlights import race_and_records, ratings_of
from league.standings.odds import title_odds
from league.standings.rows import night_standings, season_scope, standings_of
from league.standings.titles import champions, titles_in
from tables.results import results_changed
from tests.furnished import routes
from tests.league.tournaments.playing import all_problems
from tests.life.club import BY, standings

LAWS = []  # checked after every step, each with the club. Modules of actions add theirs.


def law(function):
    LAWS.append(function)
    return function


def worked_out(club):
    season, night = club.season, club.tonight
    table, odds = standings_of(season_scope(season)), title_odds(season.pk)
    return {
        "standings": (table.rows, table.groups, night_standings(night)),
        "odds": (odds.chances, odds.nights, odds.most_matches),
        "titles": titles_in((season.pk,)),
        "records": (race_and_records(season_scope(season))[1], ratings_of((season.pk,))),
    }


@law
def cached_equals_fresh(club):
    cached = worked_out(club)
    results_changed()
    for what, fresh in worked_out(club).items():
        assert cached[what] == fresh, what


@law
def chips_are_accounted_for(club):
    assert all_problems() == []


def everyone_names_the_same_champion(client):
    for season in Season.objects.all():
        named = sorted(row.player_id for row in champions(season))
        assert sorted(client.get(f"/api/v1/seasons/{season.pk}/").json()["champions"]) == named
        page = client.get(reverse("standings:season", args=[season.pk])).text
        banner = page.partition('class="felt champion"')[2].partition("</section>")[0]
        assert sorted(re.findall("<h2>(.*?)</h2>", banner)) == sorted(row.player for row in champions(season))
        if season.published:
            shared = client.get(reverse("public:json", args=[season.pk])).json()
            assert sorted(each["player_id"] for each in shared["champions"]) == named
        if named:
            assert sorted(each.player_id for each in title_odds(season.pk).chances if each.certain) == named
        for tournament in Tournament.objects.filter(night__season=season):
            podium = public_context(tournament.night)["tournament"]["podium"]
            if podium and podium["champions"]:
                assert sorted(player.pk for player in podium["champions"]) == named


def pages(club):
    """The addresses of all that can be said of tonight, its season, and any one player and table."""
    table = club.dice.choice(list(Table.objects.all()) or [None])
    night = club.night() if club.chance(0.3) else club.tonight
    player, tournament = club.player(), Tournament.objects.at(night).first()
    values = {
        "night_id": night.pk,
        "season_id": night.season_id,
        "period": night.season_id,
        "player_id": player.pk,
        "match_id": table.match_id if table else 0,
        "tournament_id": tournament.pk if tournament else 0,
        "number": 1,
    }
    found = [reverse("personal", args=[player.link_key]), "/admin/", "/admin/history/"]
    for route in sorted(set(routes())):
        path = route
        for name, value in values.items():
            path = path.replace(f"<{name}>", str(value))
        if "<" not in path and path != route:
            found.append(path)
    return found + [f"{reverse('night-wall', args=[night.pk])}?show={show}" for show in ("seats", "results", "order")]


def no_page_fails(client, paths):
    for path in paths:
        assert client.get(path).status_code < 500, path


def exports_read_back(club):
    what, extension = club.pick([("matches", "jsonl"), ("results", "csv"), ("results", "xlsx")])
    season = club.season
    if not any(row[3] for row in standings(season)):
        return
    with club.aside():
        scoring = {name: getattr(season, name) for name in (*SCORING_FIELDS, "rules_json")}
        copy = Season.objects.create(name="Read back", **scoring)
        import_results(read_file(export_file(season, what, extension), copy), copy.name, BY)
        assert standings(copy) == standings(season), (what, extension)


def a_backup_reads_back(club, folder):
    before = club.shown()
    write_backup(folder / "club.zip")
    Player.objects.update(name="Overwritten")
    restore_backup(folder / "club.zip", replace=True)
    assert club.shown() == before
