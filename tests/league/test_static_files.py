import re
from urllib.parse import urljoin

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from league.project.static import fingerprint
from tests.servers import ROOT


@pytest.fixture
def script(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "imported.js").write_text("one")
    fingerprint.cache_clear()
    yield tmp_path / "imported.js"
    fingerprint.cache_clear()


def test_every_address_changes_with_the_content_of_any_file_and_the_old_one_is_gone(client, script, db):
    before = static("tables/cardroom.css")
    fingerprint.cache_clear()
    assert static("tables/cardroom.css") == before
    script.write_text("two")
    fingerprint.cache_clear()
    assert static("tables/cardroom.css") != before
    assert client.get(before).status_code == 404


def test_only_a_name_that_changes_is_cached(client):
    assert "immutable" in client.get(static("tables/cardroom.css"))["Cache-Control"]
    assert "max-age=0" in client.get("/static/tables/cardroom.css")["Cache-Control"]


def test_a_module_imports_from_its_own_release(client):
    ours = [(name, storage) for finder in finders.get_finders() for name, storage in finder.list([])]
    imported = [
        urljoin(static(name), target)
        for name, storage in ours
        if re.fullmatch(r"(tables|league)/.*\.js", name)
        for target in re.findall(r'^import .*"(.+)";', storage.open(name).read().decode(), re.M)
    ]
    assert len(imported) > 10
    assert [url for url in imported if "immutable" not in client.get(url).get("Cache-Control", "")] == []


def test_no_selector_shares_its_rule_with_one_that_ios_15_cannot_read():
    """It has no `:has()`, and drops the whole rule."""
    sheets = [*ROOT.glob("league/static/**/*.css"), *ROOT.glob("tables/static/**/*.css")]
    assert len(sheets) > 10
    for sheet in sheets:
        for selectors in re.findall(r"([^{}]*:has\([^{}]*)\{", re.sub(r"(?s)/\*.*?\*/", "", sheet.read_text())):
            outer = selectors
            while "(" in outer:
                outer = re.sub(r"\([^()]*\)", lambda inner: ":has" * (":has" in inner[0]), outer)
            assert all(":has" in each for each in outer.split(",")), (sheet.name, selectors)
