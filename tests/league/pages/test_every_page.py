"""What holds for every page and list alike."""

import re

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tables.results import results_changed
from tests.club import a_night
from tests.furnished import NAMES, address, furnish, routes

pytestmark = pytest.mark.thorough

MARKUP = "<script>x</script>\"'><i>"


def every_answer(client, club):
    client.defaults["HTTP_X_SEAT_DEVICE"] = club["device"]
    for route in sorted(set(routes())):
        cache.clear()
        ContentType.objects.clear_cache()
        results_changed()
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(address(route, club))
        if answer.status_code == 200:
            yield route, answer, len(queries)


@pytest.mark.postgresql
def test_markup_in_a_name_or_a_reason_stays_text_and_every_answer_has_a_security_policy(admin_client):
    club = furnish([f"{MARKUP}{number}" for number in range(12)], MARKUP)
    answers = {route: answer for route, answer, _count in every_answer(admin_client, club)}
    pages = {route: answer.text for route, answer in answers.items() if "html" in answer["Content-Type"]}
    assert sum("&lt;script&gt;x" in page for page in pages.values()) > 40
    assert [route for route, page in pages.items() if "<script>x" in page or "'><i>" in page] == []
    for route, answer in answers.items():
        assert "default-src 'self'" in answer["Content-Security-Policy"], route
        assert answer["Referrer-Policy"] == "same-origin", route  # or other sites would learn its address


def test_a_page_or_list_makes_as_many_queries_in_a_large_club_as_in_a_small_one(admin_client):
    def queries(names, past_nights):
        with transaction.atomic():
            club = furnish(names, past_nights=past_nights)
            counts = {route: count for route, _answer, count in every_answer(admin_client, club)}
            transaction.set_rollback(True)
        return counts

    small = queries(NAMES, 2)
    assert len(small) > 80
    assert queries([*NAMES, *(f"Player {number}" for number in range(36))], 5) == small


@pytest.mark.parametrize("number", [10**30, 2**63 - 1])
def test_an_id_too_large_for_the_database_is_not_found(admin_client, admin_user, number):
    club = furnish(past_nights=1)
    huge = club | {name: number for name in club if name.endswith("_id") or name in ("number", "period")}
    for route in (route for route in routes() if "<" in route):
        for method in ("GET", "POST", "PUT"):
            assert admin_client.generic(method, address(route, huge), "{}", "application/json").status_code < 500
        admin_client.force_login(admin_user)


@pytest.mark.parametrize("kind", ["player", "night", "season"])
def test_every_list_offers_a_way_to_add_to_it(admin_client, kind):
    a_night()
    page = " ".join(admin_client.get(f"/admin/league/{kind}/").text.split())
    assert re.search(f'href="/admin/league/{kind}/add/" ?>(Add|Start) ', page)
