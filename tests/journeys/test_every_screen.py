"""Every page, with long, Armenian and Chinese names. Set SCREENSHOTS to a folder to get each in all four looks."""

import json
import os
import re
from pathlib import Path

import pytest

from tests.furnished import address, routes
from tests.journeys.browsing import axe_findings
from tests.servers import ROOT

_FURNISH = f"""
import json, sys
sys.path.append({str(ROOT)!r})
from tests.furnished import furnish
print(json.dumps(furnish()))
"""
# Not pages; or, for the API's page, not of our making.
_PASSED_OVER = re.compile(
    r"^/(api/|recover/|healthz|words)|(poll|door|sum|forecast|jsi18n|ics|<extension>|<object_id>)/?$"
)
_FITS = "document.documentElement.scrollWidth <= screen.width"


def problems_of(page, club, paths, folder):
    problems, seen = {}, set()
    for path in paths:
        if page.request.head(club.url + path).status == 405 or not page.goto(club.url + path) or page.url in seen:
            continue
        seen.add(page.url)
        page.wait_for_function("!document.querySelector('[x-cloak]:root')")
        if page.locator("match-forecast:visible").count():
            page.wait_for_selector("match-forecast .figures")
        if found := axe_findings(page) + ["wider than the screen"] * (not page.evaluate(_FITS)):
            problems[path] = found
        if shots := os.environ.get("SCREENSHOTS"):
            name = "-".join(re.findall(r"\w+", re.sub(r"[\w-]{22,}", "key", path))) or "front"
            page.screenshot(path=Path(shots, folder, f"{name}.png"), full_page=True)
    return problems


def logged_in(page, club):
    page.context.add_cookies([{"name": "sessionid", "value": club.session, "url": club.url}])
    return page


_LOOKS = [("laptop", "light"), ("phone", "dark"), ("laptop", "dark"), ("phone", "light")]
LOOKS = pytest.mark.parametrize(("device", "colours"), _LOOKS if os.environ.get("SCREENSHOTS") else _LOOKS[:2])


@LOOKS
def test_every_page_of_a_full_club_passes_axe_and_fits(laptop_club, new_page, device, colours):
    laptop_club.run("upgrade")
    values = json.loads(laptop_club.shell(_FURNISH))
    laptop_club.serve()
    page, folder = new_page(phone=device == "phone", color_scheme=colours), f"full-{device}-{colours}"
    problems = problems_of(page, laptop_club, ["/", "/admin/login/"], folder)
    paths = [address(route, values) for route in routes() if not _PASSED_OVER.search(route)]
    paths += [f"/admin/nights/{values['night_id']}/wall/?show={view}" for view in ("seats", "results")]
    assert problems | problems_of(logged_in(page, laptop_club), laptop_club, paths, folder) == {}


@LOOKS
def test_every_page_of_an_empty_club_passes_axe_and_fits(laptop_club, new_page, device, colours):
    laptop_club.serve()
    page = logged_in(new_page(phone=device == "phone", color_scheme=colours), laptop_club)
    folder = f"empty-{device}-{colours}"
    paths = [route for route in routes() if "<" not in route and not _PASSED_OVER.search(route)]
    problems = problems_of(page, laptop_club, paths, folder)
    night = laptop_club.new_night()
    paths = [f"/admin/nights/{night}/{page}" for page in ("", "wall/", "seating/", "cards/", "close/")]
    paths += [f"/admin/standings/1/{page}" for page in ("", "race/", "ratings/", "nights/")]
    assert problems | problems_of(page, laptop_club, paths, folder) == {}
