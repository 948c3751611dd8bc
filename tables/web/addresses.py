"""Where phones can reach this server. Read from the network interfaces: nothing is contacted to learn it."""

import ipaddress
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from tables.this_club import this_club

if sys.platform == "win32":
    import psutil

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

# Windows names an adapter by its driver; Linux and macOS by a short prefix.
_VIRTUAL_NAME = re.compile(
    r"hyper-v|virtualbox|vmware|vethernet|wsl|tailscale|zerotier|wireguard|vpn|tunnel"
    r"|^(vboxnet|vmnet|virbr|docker|br-|veth|u?tun|tap|wg|zt)",
    re.IGNORECASE,
)
_WIRELESS_NAME = re.compile(r"wi-?fi|wireless|wlan|802\.11|^wl|^en0$", re.IGNORECASE)
# Tailscale's range, and the defaults of VirtualBox and libvirt.
_VIRTUAL_NETWORKS = [ipaddress.ip_network(each) for each in ("100.64.0.0/10", "192.168.56.0/24", "192.168.122.0/24")]
_HOTSPOTS = [ipaddress.ip_network(each) for each in ("172.20.10.0/28", "192.168.137.0/24")]  # an iPhone's; Windows's


class AllowedHosts(list[str]):
    """The hosts given, and the machine's addresses of the moment: a laptop may join the Wi-Fi after it starts."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from lan_addresses()


@dataclass(frozen=True)
class Adapter:
    name: str
    address: str

    @property
    def doubt(self) -> tuple[bool, ...]:
        """The lower, the likelier that phones are on this network."""
        address = ipaddress.ip_address(self.address)
        is_hotspot = any(address in network for network in _HOTSPOTS)
        is_virtual = bool(_VIRTUAL_NAME.search(self.name)) or any(address in network for network in _VIRTUAL_NETWORKS)
        return (
            is_virtual or ("wi-fi direct" in self.name.lower() and not is_hotspot),  # else it leads to a screen
            not (_WIRELESS_NAME.search(self.name) or is_hotspot),
            not self.address.startswith("192.168."),
            self.address.startswith("172."),
        )


def adapters() -> list[Adapter]:
    """The likeliest first."""
    return _read_interfaces(int(time.monotonic() // 10))


def lan_addresses() -> list[str]:
    return [each.address for each in adapters()]


@lru_cache(maxsize=1)
def _read_interfaces(_period: int) -> list[Adapter]:
    down = _disconnected()
    found = [(each, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.nice_name not in down]
    ipv4 = [Adapter(each.nice_name, ip) for each, ip in found if isinstance(ip, str)]
    usable = [each for each in ipv4 if not each.address.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda each: each.doubt)


def _disconnected() -> set[str]:
    """Windows lets an adapter keep its address with no cable or Wi-Fi, and ifaddr doesn't say which those are."""
    if sys.platform == "win32":
        return {name for name, adapter in psutil.net_if_stats().items() if not adapter.isup}
    return set()


def is_from_this_computer(request: HttpRequest) -> bool:
    """As far as can be told: a proxy on this computer may leave no trace. So this alone must open nothing."""
    caller = request.META.get("REMOTE_ADDR", "")
    return not settings.PUBLIC_URL and (caller.startswith("127.") or caller in lan_addresses())


def phone_origin(request: HttpRequest) -> str | None:
    """The scheme and host at which phones reach this server, or None if they can't."""
    if url := this_club().url:
        return url
    host, port = split_domain_port(request.get_host())
    if settings.SERVING_LAN and settings.PHONE_ADDRESS and settings.PHONE_ADDRESS in lan_addresses():
        return f"http://{settings.PHONE_ADDRESS}:{port or 80}"
    if host not in LOOPBACK_HOSTS:
        return f"{request.scheme}://{request.get_host()}"
    if settings.SERVING_LAN and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{port or 80}"
    return None


def phone_url(request: HttpRequest, path: str) -> str:
    """The full address of a page, for a link or QR code that someone else will open."""
    origin = phone_origin(request)
    return origin + path if origin else request.build_absolute_uri(path)
