import datetime
import re

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from league.laptop import running_program as module
from league.laptop.running_program import Controls, running_program
from tables.models import Change

NEW = dict.fromkeys(["new_password1", "new_password2"], "four horses running")


@pytest.fixture
def opened(db, monkeypatch):
    """The pages that opened on the laptop's own screen."""
    links = []
    monkeypatch.setattr(running_program, "controls", Controls("", print, print))
    monkeypatch.setattr(module, "open_browser", links.append)
    yield links
    running_program.end_reset()


def test_whoever_is_at_the_laptop_sets_a_new_password_once(opened, client, admin_client, admin_user):
    answer = client.post("/forgotten/")
    (link,) = opened
    assert link not in answer.text + str(answer.headers)  # a proxy would pass it on

    assert "too short" in client.post(link, {"account": admin_user.pk} | dict.fromkeys(NEW, "horse")).text
    assert client.post(link, {"account": admin_user.pk} | NEW).url == "/admin/"
    assert client.get("/admin/").status_code == 200
    assert Client().login(username="admin", password="four horses running")
    assert admin_client.get("/admin/").url.startswith("/admin/login/")
    assert "new password" in str(Change.objects.latest("pk").what)
    assert client.get(link).status_code == 404


def test_nobody_on_the_network_can_ask_for_the_link_or_use_it(opened, client, admin_user):
    phone = Client(REMOTE_ADDR="10.0.0.77")
    assert "computer itself" in phone.post("/forgotten/", headers={"X-Forwarded-For": "127.0.0.1"}).text
    assert opened == []
    client.post("/forgotten/")
    assert phone.post(opened[0], {"account": admin_user.pk} | NEW).status_code == 404
    assert client.post(f"/reset/{'k' * 22}/", {"account": admin_user.pk} | NEW).status_code == 404


def test_asking_again_and_again_opens_one_window_and_the_link_runs_out(opened, client, admin_user, monkeypatch):
    for _ in range(3):
        client.post("/forgotten/")
    (link,) = opened
    monkeypatch.setattr(module, "_RESET_LASTS", 0)
    assert client.get(link).status_code == 404


def test_with_no_organiser_yet_the_link_leads_to_the_welcome_page(opened, client):
    client.post("/forgotten/")
    assert re.fullmatch(r"/welcome/\S+/", client.get(opened[0]).url)


def test_a_server_offers_only_its_command(db, client):
    assert "changepassword" in client.post("/forgotten/").text


def test_a_login_that_is_used_never_runs_out_and_one_that_is_not_does(admin_client):
    start = timezone.now()
    for day in (14, 80, 160):
        with time_machine.travel(start + datetime.timedelta(days=day)):
            assert admin_client.get("/admin/").status_code == 200
    with time_machine.travel(start + datetime.timedelta(days=160 + 91)):
        assert admin_client.get("/admin/").url.startswith("/admin/login/")
