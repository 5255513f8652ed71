"""Who the client is, and whether it came by https, when a proxy or tunnel stands in front."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port

App = Callable[[Any, Any, Any], Awaitable[None]]


def behind_proxy(app: App) -> App:
    async def corrected(scope: Any, receive: Any, send: Any) -> None:
        await app({**scope, **_true_origin(scope)}, receive, send)

    return corrected


def _true_origin(scope: Any) -> dict[str, object]:
    def header(name: bytes) -> list[str]:
        values = b",".join(value for key, value in scope["headers"] if key == name)
        return [value.strip() for value in values.decode("latin-1").split(",") if value.strip()]

    client, port = scope.get("client") or ("", 0)
    # With an https public URL, assume https, unless the request names this machine's own address.
    host, _ = split_domain_port("".join(header(b"host")))
    secure = settings.SECURE_SSL_REDIRECT and host not in settings.OWN_ADDRESSES
    if _is_trusted(client):
        if schemes := header(b"x-forwarded-proto"):
            secure = schemes[-1] in ("https", "wss")
        # Each proxy appends the address that it saw. The client is the last that we don't trust,
        # since it could have made up those before it.
        hops = header(b"x-forwarded-for")
        while hops and _is_trusted(client):
            client = hops.pop()
    scheme = ("http" if scope["type"] == "http" else "ws") + "s" * secure
    return {"client": (client, port), "scheme": scheme}


def _is_trusted(host: str) -> bool:
    try:
        return any(ip_address(host) in network for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False
