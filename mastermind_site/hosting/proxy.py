"""Who the client is, and whether it came by https, when a proxy or tunnel stands in front."""

import re
from collections.abc import Awaitable, Callable, Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port

from games.limits import clients

App = Callable[[Any, Any, Any], Awaitable[None]]

IPV4_IN_IPV6 = IPv6Network("::ffff:0:0/96")
LOOPBACK = (IPv4Network("127.0.0.0/8"), IPv6Network("::1"))


def behind_proxy(app: App) -> App:
    async def corrected(scope: Any, receive: Any, send: Any) -> None:
        scope = {**scope, **_true_origin(scope)}
        clients.being_served.set(clients.client_of(scope))  # each has a task of its own
        await app(scope, receive, send)

    return corrected


def _true_origin(scope: Any) -> dict[str, object]:
    def header(name: bytes) -> list[str]:
        values = b",".join(value for key, value in scope["headers"] if key == name)
        return [value.strip() for value in values.decode("latin-1").split(",") if value.strip()]

    client, port = scope.get("client") or ("", 0)
    # With an https public URL, assume https, unless the request names this machine's own address.
    host, _ = split_domain_port("".join(header(b"host")))
    secure = settings.SECURE_SSL_REDIRECT and host not in settings.OWN_ADDRESSES
    hops = header(b"x-forwarded-for")
    if _is_trusted(client) or (hops and settings.PUBLIC_URL and is_loopback(client)):
        if schemes := header(b"x-forwarded-proto"):
            secure = schemes[-1] in ("https", "wss")
        # Each proxy appends the address that it saw. The client is the last that we don't trust,
        # since it could have made up those before it.
        for hop in reversed(hops):
            if not _is_trusted(client := _without_port(hop)):
                break
    scheme = ("http" if scope["type"] == "http" else "ws") + "s" * secure
    return {"client": (client, port), "scheme": scheme}


def _without_port(hop: str) -> str:
    """Some proxies write `192.0.2.1:5678`, `[2001:db8::1]` or `[2001:db8::1]:5678`."""
    found = re.fullmatch(r"\[(.+)\](?::\d+)?|([^:]+):\d+", hop)
    return found[1] or found[2] if found else hop


def _is_trusted(host: str) -> bool:
    return is_in(host, settings.TRUSTED_PROXIES)


def is_loopback(host: str) -> bool:
    return is_in(host, LOOPBACK)


def is_in(host: str, networks: Iterable[IPv4Network | IPv6Network]) -> bool:
    """An IPv4 address is the same one when it is written `::ffff:192.0.2.1`, on either side."""
    try:
        address = ip_address(host)
    except ValueError:
        return False
    plain = (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address
    return any(address in net or plain in _plain(net) for net in networks)


def _plain(network: IPv4Network | IPv6Network) -> IPv4Network | IPv6Network:
    if isinstance(network, IPv6Network) and network.subnet_of(IPV4_IN_IPV6):
        return IPv4Network((network.network_address.ipv4_mapped, network.prefixlen - 96))
    return network
