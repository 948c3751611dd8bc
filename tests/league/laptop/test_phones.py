import datetime
import re
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from league.laptop import phones
from league.laptop.awake import night_is_running
from league.laptop.running_program import Controls, running_program
from league.models import Night, Season
from league.nights.cards import make_cards
from tables.web import addresses

WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23")
CABLE = ("Realtek PCIe GbE Family Controller", "192.168.1.5")


@pytest.fixture
def plug_in(monkeypatch):
    def set_adapters(*found):
        listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, nice_name=name)]) for name, ip in found]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: listed)
        addresses._read_interfaces.cache_clear()

    yield set_adapters
    addresses._read_interfaces.cache_clear()


@pytest.fixture
def listening(settings, tmp_path, monkeypatch, plug_in):
    """What the server was asked to listen to."""
    asked = []
    settings.DATA_DIR, settings.SERVING_LAN, settings.PHONE_ADDRESS = tmp_path, False, ""
    monkeypatch.setattr(running_program, "controls", Controls("http://127.0.0.1:8000", asked.append, print))
    settings.ALLOWED_HOSTS = addresses.AllowedHosts(["127.0.0.1"])
    plug_in(CABLE, WIFI)
    return asked


@pytest.fixture
def laptop(admin_client, listening):
    admin_client.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    return admin_client


@pytest.fixture
def night(db):
    return Night.objects.create(season=Season.objects.create(name="Autumn"), date=timezone.localdate())


@pytest.mark.parametrize(
    ("real", "other"),
    [
        (("en0", "172.20.10.3"), ("utun4", "100.101.7.9")),
        (("Remote NDIS Compatible Device", "172.20.10.3"), ("Tailscale Tunnel", "100.101.7.9")),
        (("Qualcomm Atheros QCA9377", "172.20.10.3"), ("Hyper-V Virtual Ethernet Adapter", "172.28.96.1")),
        (("wlp3s0", "172.20.10.3"), ("virbr0", "192.168.122.1")),
        (("Broadcom Network Adapter", "10.0.0.23"), ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1")),
        (("Сетевой адаптер", "10.0.0.23"), ("Ethernet 2", "192.168.56.1")),
        (("eth0", "10.0.0.23"), ("docker0", "172.17.0.1")),
        (WIFI, CABLE),
    ],
)
def test_the_network_that_phones_are_on_comes_first(plug_in, real, other):
    for order in ([real, other], [other, real]):
        plug_in(("lo", "127.0.0.1"), ("eth9", "169.254.3.4"), *order)
        assert addresses.lan_addresses() == [real[1], other[1]]


def test_phones_are_shut_out_until_chosen_and_the_choice_is_remembered(laptop, listening, settings):
    assert "Let phones in" in laptop.get("/admin/computer/").text
    laptop.post("/admin/computer/", {"phones": "on"})
    laptop.post("/admin/computer/", {"address": CABLE[1]})
    settings.SERVING_LAN, settings.PHONE_ADDRESS = False, ""
    phones.recall(lan=False)
    assert laptop.get("/admin/computer/").context["phone_origin"] == "http://192.168.1.5:8000"
    laptop.post("/admin/computer/", {"phones": "off"})
    phones.recall(lan=False)
    assert (listening, settings.SERVING_LAN) == ([True, False], False)


def test_a_chosen_address_gives_way_while_the_computer_lacks_it(laptop, plug_in):
    laptop.post("/admin/computer/", {"phones": "on"})
    laptop.post("/admin/computer/", {"address": CABLE[1]})
    plug_in(WIFI)
    assert laptop.get("/admin/computer/").context["phone_origin"] == "http://10.0.0.23:8000"
    assert "no longer has that address" in laptop.post("/admin/computer/", {"address": CABLE[1]}, follow=True).text


def test_a_phone_cannot_shut_itself_out(laptop, listening):
    laptop.post("/admin/computer/", {"phones": "on"})
    answer = laptop.post("/admin/computer/", {"phones": "off"}, REMOTE_ADDR="10.0.0.77", follow=True)
    assert "at the computer itself" in answer.text
    assert listening == [True]


def test_the_trial_turns_green_only_for_another_device_and_only_for_that_address(laptop, plug_in):
    laptop.post("/admin/computer/", {"phones": "on"})
    path, phone = f"/try/{phones.TRIAL_KEY}/", Client(HTTP_HOST="10.0.0.23:8000")
    assert "proves nothing" in phone.get(path, REMOTE_ADDR=WIFI[1]).text
    assert "firewall" in laptop.get("/admin/computer/trial/").text
    assert "It works" in phone.get(path, REMOTE_ADDR="10.0.0.77").text
    assert "A phone got through to http://10.0.0.23:8000" in laptop.get("/admin/computer/trial/").text
    plug_in(CABLE)
    assert "got through" not in laptop.get("/admin/computer/trial/").text


@pytest.mark.parametrize(
    ("what", "page"), [("table cards", "/admin/nights/{}/cards/"), ("personal links", "/admin/players/links/")]
)
def test_the_console_warns_of_codes_printed_with_another_address_until_they_are_printed_again(
    laptop, night, plug_in, what, page
):
    def warns():
        return f"{what} printed earlier no longer work" in laptop.get(night.get_absolute_url()).text

    page = page.format(night.pk)
    laptop.post("/admin/computer/", {"phones": "on"})
    make_cards(night.pk, 2)
    laptop.get(page)
    assert not warns()
    plug_in(("wlan0", "172.20.10.3"))
    assert warns()
    assert re.search(rf'href="{page}"\s*>Print again', laptop.get(night.get_absolute_url()).text)
    laptop.get(page)
    assert not warns()


def test_only_an_open_night_of_today_keeps_the_laptop_awake(night):
    assert night_is_running()
    Night.objects.update(status=Night.Status.CLOSED)
    assert not night_is_running()
    Night.objects.update(status=Night.Status.OPEN, date=night.date - datetime.timedelta(days=2))
    assert not night_is_running()


def test_on_windows_a_live_cable_beats_disconnected_wifi_and_a_link_to_a_screen(plug_in, monkeypatch):
    direct = "Microsoft Wi-Fi Direct Virtual Adapter"
    hotspot, screen = (f"{direct} #2", "192.168.137.1"), (direct, "192.168.173.1")
    up = {WIFI[0]: False, hotspot[0]: False, screen[0]: True, CABLE[0]: True}
    psutil = SimpleNamespace(net_if_stats=lambda: {name: SimpleNamespace(isup=up[name]) for name in up})
    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(addresses, "psutil", psutil, raising=False)
    plug_in(WIFI, hotspot, screen, CABLE)
    assert addresses.lan_addresses() == [CABLE[1], screen[1]]
    up[hotspot[0]] = True
    plug_in(WIFI, hotspot, screen, CABLE)
    assert addresses.lan_addresses()[0] == hotspot[1]
