import pytest
from django.test import Client

from tables.codes import renew_code
from tables.matches import set_closed
from tests.club import WORKED, a_night, a_table, play

pytestmark = pytest.mark.django_db


@pytest.fixture
def matches():
    night = a_night()
    return a_table(night, *"ABC").match, a_table(night, *"DEF").match


def report(client, match, **headers):
    return client.put(
        f"/api/v1/matches/{match.pk}/rounds/1/", WORKED[0], "application/json", headers=headers
    ).status_code


def test_a_code_scores_its_own_table_and_no_other(client, matches):
    page = client.post("/t/", {"code": f" {matches[0].code.spaced.lower()} "}, follow=True)
    assert page.redirect_chain[-1][0] == f"/score/{matches[0].pk}/"
    assert [report(client, match) for match in matches] == [201, 401]
    assert matches[0].sheet.last().by == "a phone at the table"


def test_a_code_needs_the_csrf_token_too(matches):
    phone = Client(enforce_csrf_checks=True)
    phone.get(matches[0].code.get_absolute_url(), follow=True)
    assert report(phone, matches[0]) == 403
    assert report(phone, matches[0], x_csrftoken=phone.cookies["csrftoken"].value) == 201


def test_a_renewed_code_shuts_out_the_phones_that_had_it(client, matches):
    link = matches[0].code.get_absolute_url()
    client.get(link)
    renew_code(matches[0].code)
    assert (report(client, matches[0]), client.get(link).status_code) == (401, 404)


def test_a_code_leads_to_the_next_sitting_and_nowhere_once_the_night_is_closed(client):
    night = a_night()
    first = play(a_table(night, *"ABC", rounds=2).match, *WORKED)
    second = a_table(night, *"ABC").match
    assert client.get(first.code.get_absolute_url(), follow=True).redirect_chain[-1][0] == f"/score/{second.pk}/"
    set_closed([first.pk, second.pk], True)
    assert "No match at this table now" in client.get(first.code.get_absolute_url(), follow=True).text
    assert report(client, second) == 409


def test_guessing_is_throttled_but_the_qr_code_still_works_from_that_address(client, matches):
    assert [client.post("/t/", {"code": "AAA\0AAA"}).status_code for _guess in range(31)] == [400] * 30 + [429]
    assert client.post("/t/", {"code": matches[0].code.code}).status_code == 429
    client.get(matches[0].code.get_absolute_url())
    assert report(client, matches[0]) == 201


def test_a_poll_that_finds_nothing_new_takes_one_query(client, matches, django_assert_num_queries):
    match = matches[0]
    client.get(match.code.get_absolute_url())
    poll = f"/score/{match.pk}/poll/?since={match.version}"
    with django_assert_num_queries(1):
        assert client.get(poll).status_code == 204
    play(match, WORKED[0])
    assert [seat["chips"] for seat in client.get(poll).json()["seats"]] == [9, 11, 8]
