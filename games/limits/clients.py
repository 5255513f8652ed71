"""Who counts as one client."""

from collections.abc import Mapping
from contextvars import ContextVar
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.http import HttpRequest

# The client of the request or socket in hand, for receivers of signals. Empty in a spawned task.
being_served = ContextVar("being_served", default="")


def client_of(source: HttpRequest | Mapping[str, Any]) -> str:
    """An address; for IPv6 its /64, since one household has all of those."""
    if isinstance(source, HttpRequest):
        host = str(source.META.get("REMOTE_ADDR", ""))
    else:
        host = str((source.get("client") or ("",))[0])
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host
