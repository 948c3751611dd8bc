"""Where phones can reach this server. Read from the network interfaces: nothing is contacted to learn it."""

import ipaddress
import time
from collections.abc import Iterator
from functools import lru_cache

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]


class AllowedHosts(list[str]):
    """The hosts given, and the machine's addresses of the moment: a laptop may join the Wi-Fi after it starts."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from lan_addresses()


def lan_addresses() -> list[str]:
    """The likeliest first: home and hall routers hand out 192.168.x.x, and virtual adapters mostly 172.x.x.x."""
    return _read_interfaces(int(time.monotonic() // 10))


@lru_cache(maxsize=1)
def _read_interfaces(_period: int) -> list[str]:
    found = [ipaddress.ip_address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


def phone_origin(request: HttpRequest) -> str | None:
    """The scheme and host at which phones reach this server, or None if they can't."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    host, port = split_domain_port(request.get_host())
    if host not in LOOPBACK_HOSTS:
        return f"{request.scheme}://{request.get_host()}"
    if settings.SERVING_LAN and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{port or 80}"
    return None


def phone_url(request: HttpRequest, path: str) -> str:
    """The full address of a page, for a link or QR code that someone else will open."""
    origin = phone_origin(request)
    return origin + path if origin else request.build_absolute_uri(path)
