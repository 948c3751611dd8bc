import datetime
import io
from decimal import Decimal

import pytest
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po
from django.test import Client
from django.utils import translation

from league.models import Player, Season
from league.seasons.adjusting import add_adjustment
from league.seasons.club import set_club
from league.seasons.managing import set_published
from scripts import catalogues
from tables.matches import NewSeat
from tables.models import Match
from tables.records import record_of
from tables.results import results_changed
from tests.club import a_counted_table, a_match, a_night
from tests.seats import a_dealt_match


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


@pytest.mark.parametrize(
    ("language", "english", "translated", "fault"),
    [
        ("ru", "Only %(count)s more chips", "Ещё фишек: %(count)s", "needs a plural form"),
        ("ru", "Added %d players", "Игроков: %d", "needs a plural form"),
        ("ru", "chips", "фишки", "needs a plural form"),
        ("ru", "%(name)s left", "%(name)s ушёл", "gender"),
        ("ru", "%(name)s stayed", "%(name)s не вышла", "gender"),
        ("hy", "%(name)s left", "%(name)s․ հեռացավ", "cuts the name"),
    ],
)
def test_a_count_without_a_plural_or_a_misused_name_is_found(language, english, translated, fault):
    source, catalogue = Catalog(), Catalog(language)
    source.add(english)
    catalogue.add(english, translated)
    (problem,) = catalogues.problems(catalogue, source)
    assert fault in problem


@pytest.mark.parametrize("other", ["one more", ("one more", "%(count)s others")])
def test_a_phrase_that_is_used_without_its_plural_or_with_another_is_found(other):
    source, catalogue = Catalog(), Catalog("hy")
    catalogue.add(plural := ("one more", "%(count)s more"), ("ևս %(count)s",) * 2)
    for _use in range(2):
        catalogues.add_use(source, Message(plural))
    assert list(catalogues.problems(catalogue, source)) == []
    catalogues.add_use(source, Message(other))
    (problem,) = catalogues.problems(catalogue, source)
    assert "the same plural" in problem


def test_what_is_owed_is_not_shown_as_a_loss_and_the_scorers_headings_have_no_gender():
    russian, armenian = (catalogues.stored(language, "djangojs") for language in ("ru", "hy"))
    assert all(each["owes %(chips)s"].string[0].isalpha() for each in (russian, armenian))
    assert not any(russian[heading].string.endswith("л") for heading in ("Went out", "Took", "Bet on"))


@pytest.mark.parametrize("stored", ["Bot 2 (simple)", "Бот 2 (простой)", "Բոտ 2 (պարզ)"])
def test_a_bot_is_named_in_the_readers_language_and_its_label_stays(admin_client, api, stored):
    with translation.override("ru"):
        assert NewSeat.for_bot(1, "simple").label == "Bot 2 (simple)"
    match = a_dealt_match("Ann", "simple", "simple")
    match.seats.filter(number=1).update(label=stored)
    match.seats.filter(number=2).update(label="Robby")
    for language, name in (("en", "Bot 2 (simple)"), ("ru", "Бот 2 (простой)"), ("hy", "Բոտ 2 (պարզ)")):
        asking = {"Accept-Language": language}
        view = admin_client.get(f"/api/v1/seats/{match.dealing.links.get(seat=None).key}/", headers=asking).json()
        assert [seat["name"] for seat in view["seats"]] == ["Ann", name, "Robby"]
        assert name in admin_client.get(match.get_absolute_url(), headers=asking).text
        assert api.get(f"/api/v1/matches/{match.pk}/", headers=asking).json()["labels"][1] == stored
        with translation.override(language):
            assert record_of(Match.objects.get(pk=match.pk)).players[1].name == stored


@pytest.mark.parametrize("language", ["ru", "hy"])
def test_points_are_shown_with_a_comma_but_have_a_point_in_forms_files_and_json(admin_client, api, language):
    night = a_counted_table(a_night(), A=20, B=10, C=7, D=3).night
    season, asking = night.season, {"Accept-Language": language}
    set_club("Club", language, "", "ann")
    add_adjustment(season.pk, Player.objects.get(name="D"), Decimal("0.25"), "Tea", "ann")
    Season.objects.update(attendance_points=Decimal("1.5"))
    results_changed()

    def page(path):
        return admin_client.get(path, headers=asking).text

    for path in (f"/admin/standings/{season.pk}/", f"/admin/nights/{night.pk}/news/"):
        assert ("8,17" in page(path), "8.17" in page(path)) == (True, False)
    assert "+0,25" in page("/admin/history/")
    assert 'value="1.50"' in page(f"/admin/seasons/{season.pk}/points/")
    assert "8.17" in page(f"/admin/seasons/{season.pk}/export/standings.csv")
    assert '"points":8.17' in api.get(f"/api/v1/seasons/{season.pk}/standings/", headers=asking).text


@pytest.mark.parametrize(("language", "season"), [("ru", "сезон"), ("hy", "մրցաշրջան")])
def test_the_news_doesnt_double_the_word_in_a_seasons_default_name(admin_client, language, season):
    night = a_counted_table(a_night(), A=20, B=7, C=3).night
    set_club("Club", language, "", "ann")
    Season.objects.update(name=f"{season} 2026")
    text = admin_client.get(f"/admin/nights/{night.pk}/news/").context["text"]
    assert [line.lower().count(season) for line in text.splitlines() if season in line] == [1, 1]


def test_a_device_follows_its_browser_until_it_chooses(db):
    phone = Client(headers={"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"})
    assert '<html lang="ru">' in phone.get("/t/").text
    assert phone.get("/t/?language=hy&from=card")["Location"] == "/t/?from=card"
    assert '<html lang="hy">' in (page := phone.get("/t/").text)
    assert all(f">{name}</a>" in page for name in ("English", "Հայերեն", "Русский"))  # each by its own name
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
