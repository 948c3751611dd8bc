"""The operator's commands, backups and upgrades."""

import re
import signal
from contextlib import closing

import pytest

from tests.club import SAMPLES
from tests.hosts import Host
from tests.servers import stop, wait_for

_CATALOGUE = """
    SELECT pg_get_indexdef(indexrelid) FROM pg_index JOIN pg_class c ON c.oid = indrelid WHERE {here}
    UNION ALL SELECT pg_get_triggerdef(t.oid) FROM pg_trigger t JOIN pg_class c ON c.oid = tgrelid
        WHERE {here} AND NOT tgisinternal
    UNION ALL SELECT conname || pg_get_constraintdef(k.oid) FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid
        WHERE {here}
    UNION ALL SELECT concat_ws(' ', table_name, column_name, data_type, character_maximum_length, is_nullable,
        column_default, is_identity) FROM information_schema.columns WHERE table_schema = '{schema}'
"""


def definitions(host, schema):
    rows = host.sql(_CATALOGUE.format(schema=schema, here=f"c.relnamespace = '{schema}'::regnamespace"))
    return sorted(text.replace(f"{schema}.", "") for (text,) in rows)


def copies(host, club, occasion):
    return list((host.folder / "data/clubs" / club.key).glob(f"backups/*-{occasion}.zip"))


def test_a_club_is_added_beside_a_one_club_servers_and_never_falls_back_to_it(server_club, redis, tmp_path):
    server_club.run("import_results", SAMPLES / "small.csv", "--season", "Small")
    with closing(Host(tmp_path / "host", server_club.env["DATABASE_URL"], redis, "invitation")) as host:
        link = host.run("clubs", "add", "crown").stdout.strip()
        assert re.fullmatch(rf"http://crown\.localhost:{host.port}/welcome/[\w-]+/", link)
        crown = host.club("crown")
        assert definitions(host, crown.key) == definitions(host, "public") != []
        assert "with NEWMARKET_CLUB=NAME" in host.run("audit", check=False).stderr
        assert "no club called oak" in host.club("oak").run("token", "ann", check=False).stderr
        assert "All 0 matches" in crown.run("audit").stdout
        with pytest.raises(AssertionError, match='"league_player" does not exist'):
            host.python("from league.models import Player\nPlayer.objects.count()")
        with pytest.raises(AssertionError, match="NoClub"):
            host.python("from tables.tasks import settle\nsettle.delay(1)")
        with pytest.raises(AssertionError, match="names no club"):
            host.python("from tables.tasks import settle\nsettle.apply([1], throw=True)")

        host.serve()
        assert host.send("GET", link).status == 200
        assert [host.send("GET", path).status for path in ("/healthz", "/admin/", "/api/v1/players/")] == [
            200,
            404,
            404,
        ]
        for stranger in ("oak", "a.crown"):
            assert [host.club(stranger).send("GET", path).status for path in ("/", "/api/v1/players/")] == [404, 404]
        assert host.send("GET", "/", Host="crown.elsewhere.example").status == 400

        form = {"club": "Oak", "address": "oak", "username": "ann", "password": "four horses running"}
        assert host.send("POST", "/", form).status == 403
        invitation = host.run("clubs", "invite").stdout.strip()
        assert "is taken" in host.send("POST", invitation, form | {"address": "Crown"}).text
        assert host.send("POST", invitation, form).status == 302
        assert host.send("POST", invitation, form | {"address": "elm"}).status == 404
        assert host.names() == ["crown", "oak"]


def test_the_blueprint_holds_no_rows_of_a_club_which_every_club_would_then_share(host):
    ((sql,),) = host.sql("SELECT sql FROM host.blueprint")
    filled = set(re.findall(r'^\s*INSERT INTO "?(\w+)', sql, re.MULTILINE))
    assert filled == {"django_migrations", "django_content_type", "auth_permission"}


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ({"NEWMARKET_HOSTING": "yes"}, "open or invitation"),
        ({"DATABASE_URL": ""}, "needs PostgreSQL"),
        ({"CELERY_BROKER_URL": ""}, "needs Redis"),
        ({"NEWMARKET_URL": "http://127.0.0.1:8000"}, "Set NEWMARKET_URL"),
        ({"NEWMARKET_HOSTING": "", "DATABASE_URL": ""}, "There is one club here"),
    ],
)
def test_a_wrong_setting_gets_a_sentence(host, setting, told):
    host.env |= setting
    assert told in host.run("clubs", "list", check=False).stderr


def test_a_laptop_imports_nothing_of_the_hosting(laptop_club):
    code = "import sys, league.project.urls, league.project.workers, league.project.server; print(*sys.modules)"
    modules = laptop_club.shell(code).split()
    assert "league.pages.club.home" in modules
    assert [name for name in modules if name.startswith(("league.hosting", "django_tenants"))] == []


def test_only_a_club_that_changed_is_backed_up_and_a_removed_one_runs_on_a_laptop(host, laptop_club):
    crown, oak = host.add("crown", "oak")
    sweep = "from league.hosting.sweeping import sweep_marked_clubs\nsweep_marked_clubs()"
    host.python(f"{sweep}\nfrom django.core.management import call_command\ncall_command('clubs', 'backup')")
    crown.run("import_results", SAMPLES / "small.csv", "--season", "Small")
    oak.run("audit")
    keep_house = f"{sweep}\nfrom league.hosting.housekeeping import keep_house\nkeep_house()"
    host.python(keep_house)
    assert len(copies(host, crown, "nightly")) == 1  # it is not night yet
    host.sql("UPDATE host.tenant SET changed_at = changed_at - interval '25 hours'")
    host.python(f"{keep_house}\nkeep_house()")
    assert [len(copies(host, club, "nightly")) for club in (crown, oak)] == [2, 1]

    saved = re.search(r"saved in (.*)\.$", host.run("clubs", "remove", "crown").stderr)[1]
    assert host.sql("SELECT name FROM host.tenant") == [("oak",)]
    laptop_club.run("restore", saved)
    assert "All 8 matches balance" in laptop_club.run("audit").stdout


@pytest.mark.slow
def test_an_upgrade_is_killed_and_resumed_and_passes_over_a_club_that_fails(host):
    host.python(_ADD_CLUBS_OF_THE_LAST_RELEASE)
    broken, crown, oak = clubs = [host.club(name) for name in ("broken", "crown", "oak")]
    host.sql(f"ALTER TABLE {broken.key}.league_night ADD COLUMN over text")  # which a migration is to add
    upgrading = host.start("upgrade")
    wait_for(lambda: copies(host, crown, "before-upgrade"), "the second club's turn")
    stop(upgrading, signal.SIGKILL)

    host.serve()  # which goes on with it
    assert broken.send("GET", "/").status == 503
    wait_for(lambda: crown.send("GET", "/").status == oak.send("GET", "/").status == 200, "the upgrade", 120)
    wait_for(lambda: "stay closed until they are upgraded: broken." in host.logs(), "its end")
    assert "upgrade failed" in host.run("clubs", "list").stdout.splitlines()[0]
    assert all(copies(host, club, "before-upgrade") for club in clubs)
    assert [player["name"] for player in oak.api("GET", "players/")["results"]] == ["oak"]

    host.sql(f"ALTER TABLE {broken.key}.league_night DROP COLUMN over")
    assert "broken is saved and upgraded" in host.run("upgrade").stderr
    assert broken.send("GET", "/").status == 200


_ADD_CLUBS_OF_THE_LAST_RELEASE = """
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from league.backups.databases import migrate, stored_models
from league.hosting.entering import inside
from league.hosting.models import Tenant

released = [key for key in MigrationLoader(None).graph.nodes if key[0] not in ("league", "tables") or key[1] < "0007"]
for name in ("broken", "crown", "oak"):
    with inside(Tenant.objects.create(name=name, key=f"club_{name}", release="the last")):
        connection.cursor().execute(f"CREATE SCHEMA club_{name}")
        migrate(connection, only=released)
        (player,) = (each for each in stored_models(connection) if each.__name__ == "Player")
        player.objects.create(name=name, key=name)
"""
