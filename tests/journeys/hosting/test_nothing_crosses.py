"""Ids are alike in every club. Twins, restored from one backup, even share their tokens and the results' version."""

import json
import re

import pytest

from tests.club import WORKED
from tests.furnished import address
from tests.hosts import upload
from tests.league.pages.test_access import allowed
from tests.servers import wait_for

PASSWORD = "four horses running"
_FURNISH = """
import json
from tests.furnished import furnish
from league.accounts import api_token
from django.db import transaction
with transaction.atomic():  # or the worker would join in
    print(json.dumps(furnish(past_nights=1) | {"token": api_token("script")}))
"""
_ONLY_ON_A_HOST = [
    ("GET", "/admin/recovery-link/"),
    ("POST", "/admin/recovery-link/"),
    ("POST", "/admin/accounts/<user_id>/password-link/"),
    ("GET", "/admin/delete-club/"),
    ("POST", "/admin/delete-club/"),
]


@pytest.fixture(scope="module")
def pair(running_host):
    """Two clubs with one of everything, under the same ids but with other secrets."""
    clubs = running_host.add("crown", "oak")
    for club in clubs:
        club.values = json.loads(club.shell(_FURNISH))
        club.token = club.values["token"]
    return clubs


def is_let_in(answer):
    assert answer.status < 500
    return answer.status not in (401, 403, 404) and not re.match("/admin/login/|/t/$", answer.getheader("Location", ""))


def test_every_route_refuses_another_clubs_session_token_and_links(pair):
    crown, oak = pair
    values = crown.values
    cookies = f"sessionid={crown.session}; table{values['code_id']}={values['code']}"
    by_session = {"cookies": cookies, "X-Seat-Device": values["device"]}
    by_token = {"Authorization": f"Token {crown.token}", "X-Seat-Device": values["device"]}
    public = {(method, route) for route, pairs in allowed().items() for method, who in pairs if who == "public"}
    private = {(method, route) for route, pairs in allowed().items() for method, _who in pairs} - public
    private -= {("POST", "/admin/logout/")}  # which sends a stranger back to the admin, as if they had been logged in
    assert len(private) > 200
    tries = [
        (method, address(route, values), credentials)
        for method, route in sorted({*private, *_ONLY_ON_A_HOST})
        for credentials in ([by_session, by_token] if route.startswith("/api/") else [by_session])
    ]
    assert [each[:2] for each in tries if is_let_in(oak.send(*each[:2], **each[2]))] == []
    at_home = [
        (path, credentials) for method, path, credentials in tries if method == "GET" and "/computer/" not in path
    ]
    some = [each for each in at_home if not each[0].startswith("/admin/")] + at_home[:12]
    assert [path for path, credentials in some if not is_let_in(crown.send("GET", path, **credentials))] == []


def test_no_upload_copy_note_throttle_or_form_crosses_and_no_path_is_shown(pair, running_host):
    crown, oak = pair
    preview = f"/admin/import/{crown.values['upload']}/?season=Small"
    assert [club.as_organiser("GET", preview).status for club in pair] == [200, 302]

    failure = "{'at': '2026-01-01T04:00:00Z', 'cause': 'Mice'}"
    crown.shell(
        "from league import local_state; from league.backups.automatic import keep_copy\n"
        f"keep_copy('nightly'); local_state.write('failure', {failure})"
    )
    ours, theirs = (club.as_organiser("GET", "/admin/backups/").text for club in pair)
    assert [("Mice" in page, "Overnight" in page) for page in (ours, theirs)] == [(True, True), (False, False)]
    assert str(running_host.folder) not in ours and "second" not in ours
    assert "Choose the backup" in oak.submit("/admin/backups/restore/", {"copy": re.search(r"copy=(\w+)", ours)[1]})[1]
    assert crown.as_organiser("GET", "/admin/computer/").status == 404

    guess = {"username": "ann", "password": "wrong"}
    wait_for(lambda: "Too many wrong" in crown.send("POST", "/admin/login/", guess).text, "the throttle")
    assert "Capitals matter" in oak.send("POST", "/admin/login/", guess).text
    for origin in (crown.url, running_host.env["NEWMARKET_URL"]):
        assert oak.as_organiser("POST", "/admin/accounts/invite/", {}, Origin=origin).status == 403
    assert oak.as_organiser("POST", "/admin/accounts/invite/", {}, Origin=oak.url).status == 302


def test_a_password_link_works_once_in_its_own_club_and_dies_with_its_givers_role(pair, running_host):
    crown, oak = pair
    new = {"new_password1": PASSWORD, "new_password2": PASSWORD}

    def given_out():
        page = crown.submit(f"/admin/accounts/{crown.values['user_id']}/password-link/")[1]
        return re.search(r"/login-link/[\w-]+/", page)[0]

    path = given_out()
    assert oak.send("POST", path, new).status == 404
    assert [crown.send("POST", path, new).status for _try in range(2)] == [302, 404]
    assert crown.send("POST", "/admin/login/", {"username": "helper", "password": PASSWORD}).status == 302
    assert "Gave helper a link" in crown.as_organiser("GET", "/admin/history/").text

    path, set_role = given_out(), f"UPDATE {crown.key}.auth_user SET is_superuser = %s WHERE username = 'script'"
    running_host.sql(set_role, False)
    assert crown.send("GET", path).status == 404
    running_host.sql(set_role, True)
    link = running_host.run("clubs", "reset", "oak", "helper").stdout.strip()
    assert "Your login is helper" in running_host.send("GET", link).text


def test_the_download_of_a_club_with_one_of_everything_is_taken_in_as_another(pair, running_host):
    download = pair[1].as_organiser("POST", "/admin/backups/", {}).content
    assert running_host.send("POST", "/move/", **upload(download, address="copy")).status == 302
    copy = running_host.club("copy")
    copy.token = pair[1].token
    assert copy.api("GET", "seasons/1/standings/") == pair[1].api("GET", "seasons/1/standings/")


def test_twins_share_no_remembered_answer_task_time_zone_or_language(running_host, laptop_club):
    host = running_host
    laptop_club.serve()
    match = laptop_club.open_table(["Ida", "Joe", "Kit"])
    table = {"players": [{"name": name, "chips": chips} for name, chips in (("Ann", 20), ("Bob", 7), ("Cy", 3))]}
    laptop_club.api("POST", "seasons/1/results/", {"date": "2020-01-03", "tables": [table]})
    backup = laptop_club.folder / "club.zip"
    laptop_club.run("backup", backup)
    moved = host.send("POST", "/move/", **upload(backup.read_bytes(), address="castor"))
    castor, (pollux,) = host.club("castor"), host.add("pollux")
    assert moved.getheader("Location").startswith(f"{castor.url}/welcome/")  # its only organiser has no password
    pollux.run("restore", backup)
    for twin, zone in ((castor, "Asia/Yerevan"), (pollux, "America/Lima")):
        twin.token = laptop_club.token
        host.sql(f"UPDATE {twin.key}.league_season SET published = true")
        host.sql(f"UPDATE {twin.key}.tables_revision SET token = 'the same'")
        host.sql(f"UPDATE {twin.key}.league_player SET name = %s WHERE name = 'Ann'", twin.name.upper())
        host.sql(
            f"INSERT INTO {twin.key}.league_club (id, name, time_zone, language) VALUES (1, '', %s, 'en-gb')", zone
        )

    pages = ["", "standings.json", "odds/", "ratings/", "race/", "players/4/", "embed/"]
    for page in pages:
        for twin, other in ((castor, pollux), (pollux, castor)):
            text = twin.send("GET", f"/standings/1/{page}").text
            assert twin.name.upper() in text and other.name.upper() not in text, page
    for _thread in range(10):
        assert '<html lang="ru"' in castor.send("GET", "/", **{"Accept-Language": "ru"}).text
        assert '<html lang="ru"' not in pollux.send("GET", "/").text
    today = "from league.seasons.club import club_zone; print(club_zone())"
    assert [twin.shell(today) for twin in (castor, pollux)] == ["Asia/Yerevan", "America/Lima"]

    castor.api("PUT", f"matches/{match}/rounds/1/", WORKED[0])
    assert [twin.settled(match)["chips"] for twin in (castor, pollux)] == [[9, 11, 8], [10, 10, 10]]
