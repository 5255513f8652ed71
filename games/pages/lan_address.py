"""This machine's own addresses, read from its interfaces without sending a packet."""

import socket
from ipaddress import ip_address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")
# How the names of adapters begin, and words that Windows has anywhere in them.
VIRTUAL = ("docker", "podman", "cni", "br-", "bridge", "lx", "incus", "veth", "vir", "vm", "vbox")
TUNNELS = ("tun", "utun", "tap", "wg", "zt", "ppp", "ipsec", "tailscale", "nordlynx", "proton")
TUNNEL_WORDS = ("vpn", "tunnel", "zerotier", "anyconnect", "pangp")
ELSEWHERE = ("198.51.100.1", 9)  # reserved for documentation, so only the default route leads there


def own_addresses() -> list[str]:
    """IPv4 addresses that others might reach, the likeliest home-network one first."""
    routed = _default_route_address()
    found = [
        (_unlikelihood(adapter.nice_name.lower(), ip, routed), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_this_machine_only(ip.ip)
    ]
    return [address for _, address in sorted(found) if not ip_address(address).is_link_local]


def own_ipv6_addresses() -> list[str]:
    """Likewise, in brackets as a URL has them."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = (ip_address(each[0]) for each in found if not isinstance(each, str))
    return [f"[{each}]" for each in addresses if not (each.is_loopback or each.is_link_local)]


def _unlikelihood(adapter: str, ip: ifaddr.IP, routed: str | None) -> tuple[bool, ...]:
    """The default route decides, unless a VPN holds it: friends in the room aren't on that."""
    tunnel = (
        adapter.startswith(TUNNELS)
        or any(word in adapter for word in TUNNEL_WORDS)
        or (ip.ip == routed and ip.network_prefix == 32)  # it has the route, but no neighbours
    )
    virtual = adapter.startswith(VIRTUAL) or "virtual" in adapter
    off_route = ip.ip != routed
    return tunnel or off_route, virtual, tunnel, off_route, not str(ip.ip).startswith("192.168.")


def _default_route_address() -> str | None:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(ELSEWHERE)  # for UDP this only looks the route up
            return str(probe.getsockname()[0])
    except OSError:  # there is none, as on a hotspot with no internet
        return None


def is_this_machine_only(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def home_network_origins(listening_on: str, port: int | str) -> list[str]:
    """Where a friend on the same network may find a server that listens on every interface."""
    addresses = own_addresses() if listening_on in EVERY_INTERFACE else []
    if listening_on == "::":  # one is enough, of the many that an interface may have
        addresses += own_ipv6_addresses()[:1]
    return [f"http://{address}:{port}".removesuffix(":80") for address in addresses]


def home_network_origin(listening_on: str, port: int | str) -> str | None:
    return next(iter(home_network_origins(listening_on, port)), None)
