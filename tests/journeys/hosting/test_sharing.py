"""One club can't hold up another, or take more than its share."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import redis as redis_client

from tests.club import WORKED
from tests.hosts import upload
from tests.servers import ROOT, wait_for


def marked(host):
    return {club for (club,) in host.sql("SELECT club FROM host.mark")}


def test_a_club_whose_tables_are_all_locked_holds_up_no_request_or_settlement_of_another(running_host):
    stuck, other = running_host.add("stuck", "other")
    matches = [club.open_table("ABC") for club in (stuck, other)]
    with ThreadPoolExecutor(48) as pool, psycopg.connect(running_host.env["DATABASE_URL"]) as restoring:
        restoring.execute(f"LOCK TABLE {stuck.key}.tables_match, {stuck.key}.league_season")
        running_host.sql("INSERT INTO host.mark (club) VALUES (%s)", stuck.key)
        asked = [("GET", "matches/1/"), ("GET", "seasons/1/odds/"), ("PUT", "matches/1/rounds/1/", WORKED[0])]
        asked.append(("GET", "matches/1/?since=0"))
        waiting = [pool.submit(stuck.request, *request) for request in asked * 12]
        blocked = "SELECT count(*) >= 8 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        wait_for(lambda: running_host.sql(blocked)[0][0], "its requests")
        other.api("PUT", f"matches/{matches[1]}/rounds/1/", WORKED[0])
        other.api("GET", "seasons/1/odds/")
        assert other.as_organiser("GET", f"/score/{matches[1]}/poll/?since=0").status == 200
        assert other.settled(matches[1])["chips"] == [9, 11, 8]
        assert not any(each.done() for each in waiting)
        restoring.rollback()
    assert {each.result()[0] for each in waiting} == {200, 201}
    assert stuck.settled(matches[0])["chips"] == [9, 11, 8]


def test_no_request_fails_because_the_database_has_dropped_its_idle_connections(running_host):
    (club,) = running_host.add("dropped")

    def on_every_thread():
        return {club.request("GET", f"players/{query}")[0] for query in ("", "?since=0") * 8}

    assert on_every_thread() == {200}
    idle = "datname = current_database() AND state = 'idle' AND query LIKE '%league_player%'"
    assert len(running_host.sql(f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE {idle}")) > 1
    assert on_every_thread() == {200}


def test_bots_are_limited_and_never_queue_before_people_and_the_sweep_needs_no_redis(host, redis):
    bots, people, idle = host.add("bots", "people", "idle")
    host.serve()
    night = bots.new_night()
    table = {"seats": [{"bot": "simple"}] * 3, "rules": {"rounds": 1}}
    assert [bots.request("POST", f"nights/{night}/tables/", table)[0] for _table in range(21)] == [201] * 20 + [409]
    bots.open_table(["Ida", "simple", "simple"], night)
    match = people.open_table("ABC")
    people.api("PUT", f"matches/{match}/rounds/1/", WORKED[0])
    broker = redis_client.from_url(redis.url)
    assert {json.loads(message)["headers"]["club"] for message in broker.lrange("settle", 0, -1)} == {people.key}
    assert 0 < broker.llen("people") <= 2 and broker.llen("bots") >= 20

    broker.flushall()
    host.sql("DELETE FROM host.mark WHERE club = %s", idle.key)
    host.sql(f"DROP SCHEMA {idle.key} CASCADE")  # so that a visit would be logged
    host.worker("--no-beat")
    own, host.program = host.program, [sys.executable, "-m", "celery"]
    host.env["PYTHONPATH"] = str(ROOT)
    host.start("--app", "league.project.celery", "beat")  # as Compose runs it
    host.program = own
    assert people.settled(match)["chips"] == [9, 11, 8]
    for number in range(1, 21):
        bots.settled(number, "finished")
    wait_for(lambda: people.key not in marked(host), "the marks to go")
    assert "can't be swept" not in host.logs()


def test_a_full_club_can_be_read_and_downloaded_but_stores_no_more(running_host):
    (club,) = running_host.add("full")
    assert club.session and club.api("POST", "players/", {"name": "Ida"})
    wait_for(lambda: club.key not in marked(running_host), "the sweep")
    running_host.sql("UPDATE host.tenant SET size = 500000001, size_is_stale = false WHERE name = 'full'")
    status, answer = club.request("POST", "players/", {"name": "Joe"})
    assert status == 507 and "500 MB" in answer["detail"]
    assert len(club.api("GET", "players/")["results"]) == 1
    assert club.as_organiser("POST", "/admin/backups/", {}).content.startswith(b"PK")


def test_only_a_few_uploaded_sheets_are_kept(running_host):
    (club,) = running_host.add("sheets")
    for _sheet in range(9):
        assert club.as_organiser("POST", "/admin/import/", **upload(b"a,b", "a.csv", season="A")).status == 302
    assert len(list((club.folder / "data/clubs" / club.key / "uploads").iterdir())) == 6


def test_signing_up_is_throttled_and_capped_and_bad_input_keeps_what_was_typed(host):
    host.env["NEWMARKET_MOST_CLUBS"] = "2"
    host.serve()
    form = {"club": "The <Oak>", "address": "oak", "username": "ann", "password": "four horses running"}
    for wrong, told in (
        ({"address": "oak_tree"}, "Latin letters"),
        ({"address": "xn--oak"}, "Latin letters"),
        ({"address": "www"}, "is taken"),
        ({"password": "password"}, "too common"),
        ({"username": "Ann Lee"}, "valid username"),
    ):
        page = host.send("POST", "/", form | wrong).text
        assert told in page and "The &lt;Oak&gt;" in page
    arrival = host.send("POST", "/", form | {"time_zone": "../etc"}).getheader("Location")
    assert [host.send("GET", arrival).status for _try in range(2)] == [302, 404]

    host.sql(
        "INSERT INTO host.sign_up (caller_hash, at) SELECT caller_hash, at FROM host.sign_up, generate_series(1, 9)"
    )
    assert "Too many clubs" in host.send("POST", "/", form | {"address": "elm"}).text
    assert host.send("POST", "/", form | {"address": "elm"}, caller="127.0.0.2").status == 302
    assert host.send("POST", "/", form | {"address": "ash"}, caller="127.0.0.3").status == 403
    assert host.sql("SELECT count(*) FROM pg_namespace WHERE nspname LIKE 'club%'") == [(2,)]
