"""Every page, with long, Armenian and Chinese names. Set SCREENSHOTS to a folder to get each in all four looks."""

import json
import os
import re
from pathlib import Path

import pytest

from tests.club import SAMPLES
from tests.furnished import NAMES, address, routes
from tests.journeys.browsing import axe_findings
from tests.servers import ROOT

_FURNISH = f"""
import json, sys
sys.path.append({str(ROOT)!r})
from django.utils import translation
from league.models import Club
from tests.furnished import furnish
with translation.override(LANGUAGE):
    print(json.dumps(furnish()))
Club.objects.update_or_create(pk=1, defaults=dict(language=LANGUAGE))
"""
# Not pages; or, for the API's page, not of our making.
_PASSED_OVER = re.compile(
    r"^/(api/|recover/|healthz|words)|(poll|door|name|sum|trial|forecast|jsi18n|png|ics|html|json|<extension>|<object_id>)/?$"
)
_FITS = "document.documentElement.scrollWidth <= screen.width"
# What anyone reads or hears, also where it is folded away.
_ALL_TEXT = """() => {
  const page = document.body.cloneNode(true);
  const unread = "script, noscript, style, code, kbd, [translate=no], .help, [aria-hidden=true], [hreflang],"
    + "#old-browser, .material-symbols-outlined";
  for (const each of page.querySelectorAll(unread)) each.remove();
  const named = ["aria-label", "title", "placeholder", "alt"].flatMap((name) =>
    [...page.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name)));
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) named.push(walker.currentNode.data);
  return [document.title, ...named].join(" ");
}"""
_SPILLING = """[...document.querySelectorAll(".button, .badge, h1, h2, h3, label, .tabs a, .figures dt")]
  .filter((each) => each.offsetWidth > 1 && each.clientWidth && each.scrollWidth > each.clientWidth + 1)
  .filter((each) => getComputedStyle(each).textOverflow !== "ellipsis" && !each.closest(".unseen"))
  .map((each) => `spills: ${each.textContent.trim().slice(0, 40)}`)"""
# The club's own words, and names that no language changes.
_NOT_OURS = set(
    re.findall(
        r"[A-Za-z]{3,}",
        " ".join([*NAMES, (SAMPLES / "small.csv").read_text("utf-8")])
        + " Autumn Small Dealt Guest Late Comer Feath ann script organiser helper Newmarket League"
        + " CSV XLSX API JSON JSONL HTML USB UTF Python VPN English UTC DOS Shift JIS Mac Windows",
    )
)


def problems_of(page, club, paths, folder, findings=axe_findings):
    problems, seen = {}, set()
    for path in paths:
        if page.request.head(club.url + path).status == 405 or not page.goto(club.url + path) or page.url in seen:
            continue
        seen.add(page.url)
        page.wait_for_function("!document.querySelector('[x-cloak]:root')")
        if page.locator("match-forecast:visible").count():
            page.wait_for_selector("match-forecast .figures")
        if found := findings(page) + ["wider than the screen"] * (not page.evaluate(_FITS)):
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


@pytest.mark.skipif(not os.environ.get("SCREENSHOTS"), reason="for screenshots: the next two tests check the same")
@LOOKS
def test_every_page_of_a_full_club_passes_axe_and_fits(laptop_club, new_page, device, colours):
    page = new_page(phone=device == "phone", color_scheme=colours)
    assert problems_of_a_full_club(page, laptop_club, f"full-{device}-{colours}") == {}


def test_every_page_passes_axe_and_fits_a_laptop_with_all_its_text_marked_for_translation(laptop_club, new_page):
    def findings(page):
        return english_words(page) + axe_findings(page)

    laptop_club.env |= {"DJANGO_SETTINGS_MODULE": "tests.journeys.pseudo_settings"}
    problems = problems_of_a_full_club(new_page(locale="ru"), laptop_club, "pseudo", "ru", findings)
    assert not problems, json.dumps(problems)


def test_every_page_is_in_armenian_and_passes_axe_and_fits_on_a_dark_phone(laptop_club, new_page):
    def findings(page):
        return english_words(page) + page.evaluate(_SPILLING) + axe_findings(page)

    page = new_page(phone=True, locale="hy", color_scheme="dark")
    problems = problems_of_a_full_club(page, laptop_club, "armenian", "hy", findings)
    assert not problems, json.dumps(problems, ensure_ascii=False)


def english_words(page):
    text = re.sub(r"https?://\S+|\S*/\S+|\S+\.(csv|xlsx|zip|html|org)\b|\w*\d\w*", "", page.evaluate(_ALL_TEXT))
    return sorted(set(re.findall(r"[A-Za-z]{3,}", text)) - _NOT_OURS)


def problems_of_a_full_club(page, laptop_club, folder, language="en-gb", findings=axe_findings):
    laptop_club.run("upgrade")
    values = json.loads(laptop_club.shell(f"LANGUAGE = {language!r}{_FURNISH}"))
    laptop_club.serve()
    problems = problems_of(page, laptop_club, ["/", "/admin/login/"], folder, findings)
    paths = [address(route, values) for route in routes() if not _PASSED_OVER.search(route)]
    paths += [f"/admin/nights/{values['night_id']}/wall/?show={view}" for view in ("seats", "results")]
    return problems | problems_of(logged_in(page, laptop_club), laptop_club, paths, folder, findings)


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
