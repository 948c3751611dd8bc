import datetime

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from engine.errors import Refusal
from league.accounts import api_token, first_invitation, invite, set_role
from league.models import Invitation

pytestmark = pytest.mark.django_db

PASSWORD = "four horses running"


def sign_up(link, name):
    return Client().post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD}).status_code


def test_the_first_link_works_once_and_only_until_an_organiser_can_log_in():
    api_token("script")
    stale, link = first_invitation(), first_invitation()
    assert [sign_up(stale, "eve"), sign_up(link, "ann"), sign_up(link, "eve")] == [404, 302, 404]
    assert User.objects.get(username="ann").is_superuser
    assert first_invitation() is None


def test_an_invited_helper_is_no_organiser(admin_client):
    link = admin_client.post("/admin/accounts/invite/", {"role": "helper"}, follow=True).context["link"]
    assert sign_up(link, "bob") == 302
    assert User.objects.filter(username="bob", is_staff=True, is_superuser=False).exists()


def test_an_invitation_expires():
    link = invite(organiser=True, by="ann")
    Invitation.objects.update(expires_at=timezone.now() - datetime.timedelta(seconds=1))
    assert sign_up(link, "bob") == 404


def test_wrong_passwords_block_that_name_at_that_address_and_nobody_else():
    for name in ("ann", "bob"):
        User.objects.create_user(name, password=PASSWORD, is_staff=True)

    def log_in(name, password=PASSWORD, address="127.0.0.2"):
        return Client().post("/admin/login/", {"username": name, "password": password}, REMOTE_ADDR=address)

    for _guess in range(8):
        assert "don&#x27;t match" in log_in("ann", "guess").text
    assert "Too many wrong passwords" in log_in("ann").text
    assert log_in("bob").status_code == log_in("ann", address="127.0.0.1").status_code == 302


def test_removing_someone_ends_their_token_and_their_invitations(api, admin_user):
    link = invite(organiser=True, by="ann")
    set_role(User.objects.get(username="ann").pk, "removed", admin_user)
    assert (api.get("/api/v1/players/").status_code, sign_up(link, "ann2")) == (401, 404)


def test_a_token_can_be_revoked(api, admin_client):
    admin_client.post(f"/admin/accounts/{User.objects.get(username='ann').pk}/", {"revoke_token": ""})
    assert api.get("/api/v1/players/").status_code == 401
    assert "Revoked the API token of ann" in admin_client.get("/admin/history/").text


def test_the_last_organiser_cannot_step_down(admin_user):
    with pytest.raises(Refusal, match="another organiser"):
        set_role(admin_user.pk, "helper", admin_user)
