"""The zip for Windows, under Wine. Wine is not Windows."""

import os
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.journeys.browsing import enter_round, make_account, need
from tests.servers import ROOT, Club, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture
def windows(tmp_path):
    need("micromamba")
    subprocess.run([sys.executable, "-m", "scripts.windows", tmp_path / "club.zip"], cwd=ROOT, check=True)
    with zipfile.ZipFile(tmp_path / "club.zip") as archive:
        archive.extractall(tmp_path / "My things")
        assert max(map(len, archive.namelist())) < 180  # Explorer can't unpack a path of 260, with the user's folder
        notices = {name.split("/")[3] for name in archive.namelist() if name.split("/")[2:3] == ["licences"]}
        assert notices >= {"python", "openssl", "libffi", "libexpat", "bzip2", "ucrt", "vc14_runtime"}
    wine = {"WINEPREFIX": str(tmp_path / "wine"), "WINEDEBUG": "-all"}
    wine["WINEDLLOVERRIDES"] = "ucrtbase=n,b;mscoree,mshtml,winebrowser.exe,winemenubuilder.exe="
    subprocess.run([need("wineboot"), "--init"], env=os.environ | wine, check=True, capture_output=True)
    launcher = tmp_path / "My things/Newmarket League/Newmarket League.cmd"
    piped = ["bash", "-o", "pipefail", "-c", ': | "$@" 2>&1 | cat', "-"]  # Wine can't hand Python a file to print to
    program = [*piped, need("wine"), "cmd", "/c", "Z:" + str(launcher).replace("/", "\\")]
    club = Club(tmp_path / "logs", program, **wine)
    for name in ("NEWMARKET_DATA", "DISPLAY", "WAYLAND_DISPLAY"):
        club.env.pop(name, None)
    club.env["BROWSER"] = "cmd /c echo Browser: %s"
    with closing(club):
        yield club
        subprocess.run([need("wineserver"), "--kill"], env=club.env)  # ends the programs of this prefix alone


def double_click(club):
    club.server = club.start(ready="Browser: ")
    club.url = "http://" + club.server.log.read_text().split("Browser: http://")[1].split("/")[0]


def test_the_zip_starts_by_a_double_click_scores_a_table_backs_up_and_restores(windows, new_page, tmp_path):
    double_click(windows)
    page = new_page()
    make_account(page, windows)
    assert f"Browser: {windows.url}/" in windows.run().stdout
    assert list((tmp_path / "wine").glob("drive_c/users/*/AppData/Local/newmarket-league/club.sqlite3"))

    match = windows.open_table(["Արամ", "Zoë", "Ольга"])
    page.goto(f"{windows.url}/admin/matches/{match}/score/")
    enter_round(page, 1, bets={0: "AH", 1: "AH", 2: "JS"}, claims={"JS": 0}, out=1)
    assert windows.settled(match)["chips"] == [9, 11, 8]
    assert "rounds" in windows.run("forecast", "--players", "4").stdout  # NumPy loads

    page.goto(f"{windows.url}/admin/backups/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    download.value.save_as(tmp_path / "backup.zip")
    page.goto(f"{windows.url}/admin/matches/{match}/score/")
    enter_round(page, 2, out=0)

    page.goto(f"{windows.url}/admin/computer/")
    page.get_by_role("button", name="Let phones in").click()
    page.get_by_role("button", name="Shut phones out").click()
    page.get_by_role("link", name="Stop Newmarket League").click()
    page.get_by_role("button", name="Stop Newmarket League").click()
    expect(page.get_by_role("heading", name="has stopped")).to_be_visible()
    wait_for(lambda: windows.server.poll() is not None, "the window to close")

    windows.run("restore", "../backup.zip", "--replace")
    double_click(windows)
    assert windows.settled(match)["chips"] == [9, 11, 8]
    windows.run("audit")
    assert "Traceback" not in windows.logs()
