import datetime
import io

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po
from django.test import Client

from league.seasons.club import set_club
from league.seasons.managing import set_published
from scripts import catalogues
from tests.club import a_counted_table, a_match, a_night


@pytest.fixture(scope="module")
def sources():
    return {domain: catalogues.extracted(domain) for domain in catalogues.DOMAINS}


@pytest.mark.parametrize("domain", catalogues.DOMAINS)
@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_everything_is_translated_and_compiled(sources, language, domain):
    """`python -m scripts.catalogues` brings the files up to date."""
    path = catalogues.path_of(language, domain)
    assert len(sources[domain]) > 100
    assert list(catalogues.problems(catalogues.stored(language, domain), sources[domain])) == []
    assert catalogues.same_words(path.with_suffix(".mo").read_bytes(), read_po(io.BytesIO(path.read_bytes())))


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("%(name)s left", "", "not translated"),
        ("%(name)s left", "%(имя)s уходит", "placeholders"),
        ("%(name)s left", "%(name) уходит", "placeholders"),
        ("<b>Final</b>", "Финал", "markup"),
        (("one chip", "%(count)s chips"), ("%(count)s фишка", "%(count)s фишки"), "3 forms"),
        (("one chip", "%(count)s chips"), ("фишка", "%(count)s фишки", "%(count)s фишек"), "placeholders"),
    ],
)
def test_a_missing_translation_or_a_broken_placeholder_is_found(english, translated, fault):
    source, catalogue = Catalog(), Catalog("ru")
    source.add(english)
    catalogue.add(english, translated)
    (problem,) = catalogues.problems(catalogue, source)
    assert fault in problem


def test_a_device_follows_its_browser_until_it_chooses(db):
    phone = Client(headers={"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"})
    assert '<html lang="ru">' in phone.get("/t/").text
    assert phone.get("/t/?language=hy&from=card")["Location"] == "/t/?from=card"
    assert '<html lang="hy">' in phone.get("/t/").text
    assert '<html lang="en-gb">' in Client(headers={"Accept-Language": "en-US,de"}).get("/t/").text


def test_the_api_refuses_in_english_unless_asked_and_with_real_plurals(api):
    def refusal(chips, **headers):
        path = f"/api/v1/matches/{a_match(chips=chips).pk}/final-counts/"
        return api.put(path, {"chips": [1, 1, 0]}, headers=headers).json()["detail"]

    in_russian = [refusal(chips, accept_language="ru") for chips in (7, 8, 10)]
    assert all(words in told for words, told in zip(("21 фишка", "24 фишки", "30 фишек"), in_russian, strict=True))
    assert refusal(10).startswith("This table has 30 chips")


def test_each_reader_gets_dates_in_their_own_language_whoever_came_first(db):
    night = a_counted_table(a_night(date=datetime.date(2026, 10, 2)), A=20, B=7, C=3).night
    set_published(night.season, True, "ann")
    expected = {
        "ru": ("2 октября 2026", "02.10.26", "Очки"),
        "hy": ("2 հոկտեմբերի 2026", "02.10.26", "Միավոր"),
        "en": ("Friday 2 October 2026", "2 Oct 26", "Points"),
    }
    for language, words in expected.items():
        reader = Client(headers={"Accept-Language": language})
        for page, word in zip((f"nights/{night.pk}/", "race/", ""), words, strict=True):
            assert word in reader.get(f"/standings/{night.season_id}/{page}").text


@pytest.mark.parametrize("page", ["wall", "score-sheets", "seating", "cards", "poster", "rules/sheet"])
def test_the_wall_and_paper_follow_the_club_and_not_the_browser(admin_client, page):
    night = a_night()
    set_club("Ակումբ", "hy", "", "ann")
    text = admin_client.get(f"/admin/nights/{night.pk}/{page}/", headers={"Accept-Language": "ru"}).text
    assert '<html lang="hy">' in text
    assert "?language=" not in text
