"""This machine's own addresses, read from its interfaces without sending a packet."""

from ipaddress import ip_address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "utun", "wg", "zt")


def own_addresses() -> list[str]:
    """IPv4 addresses that others might reach, the likeliest home-network one first."""
    found = [
        (_is_virtual(adapter.nice_name), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_this_machine_only(ip.ip)
    ]
    return [address for *_, address in sorted(found) if not ip_address(address).is_link_local]


def _is_virtual(adapter: str) -> bool:
    return adapter.lower().startswith(VIRTUAL) or "virtual" in adapter.lower()


def is_this_machine_only(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def home_network_origin(listening_on: str, port: int | str) -> str | None:
    """Where a friend on the same network finds a server that listens on every interface."""
    if listening_on in EVERY_INTERFACE and (addresses := own_addresses()):
        return f"http://{addresses[0]}:{port}".removesuffix(":80")
    return None
