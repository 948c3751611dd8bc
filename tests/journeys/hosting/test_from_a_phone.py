"""A secretary with only a phone, through Caddy, PostgreSQL, Redis and a worker."""

import socket
import ssl

import pytest
from playwright.sync_api import expect

from tests.hosts import caddy_before
from tests.journeys.browsing import PASSWORD, axe_findings, look, need, open_setting
from tests.ports import free_port
from tests.servers import stop, wait_for

PHONE = {"phone": True, "viewport": {"width": 390, "height": 780}, "ignore_https_errors": True}


def shake_hands(host, port, name):
    trust = ssl.create_default_context(cafile=host.folder / "caddy/pki/authorities/local/root.crt")
    with socket.create_connection(("127.0.0.1", port), 20) as plain, trust.wrap_socket(plain, server_hostname=name):
        return True


def check(page, name):
    look(page, f"host-{name}")
    assert axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_club_is_started_played_shared_recovered_and_deleted(host, new_page):
    need("caddy")
    port = free_port()
    front, club = f"https://localhost:{port}", f"https://rose-crown.localhost:{port}"
    host.env["NEWMARKET_URL"] = front
    host.serve()
    host.worker()
    with caddy_before(host, port) as proxy_log:
        wait_for(lambda: shake_hands(host, port, "localhost"), "Caddy")
        with pytest.raises(ssl.SSLError):
            shake_hands(host, port, "rose-crown.localhost")

        page = new_page(**PHONE, timezone_id="Asia/Yerevan", permissions=["clipboard-read", "clipboard-write"])
        page.goto(front)
        check(page, "front")
        page.get_by_label("Name of the club").fill("The Rose & Crown")
        expect(page.get_by_label("Its address")).to_have_value("rose-crown")
        page.get_by_label("Your name").fill("sue")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Start the club").click()
        expect(page.get_by_text("How does your club play?")).to_be_visible()
        assert page.url == f"{club}/admin/" and shake_hands(host, port, "rose-crown.localhost")
        check(page, "first-start")
        page.get_by_role("button", name="Copy the link").click()
        recovery = page.evaluate("navigator.clipboard.readText()")
        page.get_by_role("button", name="I have kept it").click()
        manifest = page.evaluate("fetch(document.querySelector('[rel=manifest]').href).then((got) => got.json())")
        assert (manifest["name"], manifest["start_url"]) == ("The Rose & Crown", "/admin/")

        page.get_by_role("button", name="Continue").click()
        expect(page.locator(".written input:focus")).to_be_visible()
        page.keyboard.type("Ida\n17\nJoe\n9\nKit\n4\n")
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_text("Standings of Season")).to_be_visible()
        page.goto(f"{club}/admin/seasons/1/")
        page.get_by_role("button", name="Publish").click()
        expect(page.locator("svg.qr")).to_be_visible()
        look(page, "host-published")
        shared = page.locator(f"a[href^='{club}/standings/']").first.get_attribute("href")

        member = new_page(**PHONE)
        member.goto(shared)
        expect(member.locator("tbody tr").first).to_contain_text("Ida")
        assert host.sql(f"SELECT time_zone FROM {host.club('rose-crown').key}.league_club") == [("Asia/Yerevan",)]
        assert {cookie["domain"] for cookie in page.context.cookies()} == {"localhost", "rose-crown.localhost"}

        member.goto(recovery)  # her new phone
        member.get_by_label("New password", exact=True).fill("five horses running")
        member.get_by_label("New password confirmation").fill("five horses running")
        check(member, "recovering")
        member.get_by_role("button", name="Save and log in").click()
        expect(member.get_by_text("Standings of Season")).to_be_visible()
        assert page.goto(recovery).status == 404
        page.goto(f"{club}/admin/")
        expect(page.get_by_role("button", name="Log in")).to_be_visible()

        open_setting(member, "Recovery link")
        assert member.get_by_label("Keep your recovery link").input_value() not in ("", recovery)
        open_setting(member, "Delete the club")
        member.get_by_label("To confirm").fill("rose-crown")
        member.get_by_role("button", name="Delete the club").click()
        expect(member.get_by_text("Download the club first")).to_be_visible()
        check(member, "deleting")
        with member.expect_download():
            member.get_by_role("button", name="Download a backup").click()
        member.get_by_role("button", name="Delete the club").click()
        expect(member.get_by_text("The club is deleted")).to_be_visible()
        assert page.goto(shared).status == 404
        check(page, "no-club")
        assert host.sql("SELECT nspname FROM pg_namespace WHERE nspname LIKE 'club%'") == []
        assert list((host.folder / "data/clubs").iterdir()) == []

        page.goto(f"{front}/move/")
        check(page, "move")
        stop(host.server)
        assert page.goto(f"{front}/start/{'k' * 22}/", referer=f"{front}/me/{'r' * 22}/").status == 502
    assert '"status":502' in proxy_log.read_text()
    assert "k" * 22 not in proxy_log.read_text() and "r" * 22 not in proxy_log.read_text()
