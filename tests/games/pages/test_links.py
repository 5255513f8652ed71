import re

import ifaddr
import pytest

from games.pages import lan_address, links
from mastermind_site.hosting.serve import greeting


@pytest.fixture
def network(monkeypatch):
    """Gives this machine adapters, of which one may hold the default route."""

    def connect(interfaces, routed=None):
        adapters = []
        for name, given in {"lo": "127.0.0.1", **interfaces}.items():
            address, _, prefix = given.partition("/")
            ip = ifaddr.IP((address, 0, 0) if ":" in address else address, int(prefix or 24), name)
            adapters.append(ifaddr.Adapter(name, name, [ip]))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        source = interfaces.get(routed, "").partition("/")[0] or None
        monkeypatch.setattr(lan_address, "_default_route_address", lambda: source)

    return connect


@pytest.mark.parametrize(
    ("listening_on", "came_by", "link"),
    [
        ("0.0.0.0", "localhost:8000", "http://192.168.1.5:8000"),
        ("0.0.0.0", "[::1]:8000", "http://192.168.1.5:8000"),
        ("0.0.0.0", "laptop.local:8000", "http://laptop.local:8000"),
        ("127.0.0.1", "localhost:8000", "http://localhost:8000"),
    ],
)
def test_the_link_is_one_a_friend_can_reach(rf, settings, network, listening_on, came_by, link):
    network({"docker0": "172.17.0.1", "en1": "169.254.3.3", "en0": "192.168.1.5"})
    settings.LISTENING_ON = listening_on
    assert links.share_origin(rf.get("/", HTTP_HOST=came_by, SERVER_PORT="8000")) == link


@pytest.mark.parametrize("wifi", ["10.0.7.9", "172.20.10.2", "192.168.200.5"])
@pytest.mark.parametrize(
    ("other", "address", "routed"),
    [
        ("bridge100", "192.168.64.1", "wifi"),
        ("bridge100", "192.168.64.1", None),
        ("lxcbr0", "10.0.3.1", None),
        ("tailscale0", "100.64.1.2/32", "wifi"),
        ("unheard-of", "192.168.2.1", "wifi"),
        ("utun4", "10.0.0.2", "utun4"),
        ("office", "10.0.0.2/32", "office"),
        ("WireGuard Tunnel", "10.0.0.2", "WireGuard Tunnel"),
    ],
)
def test_wifi_comes_before_virtual_adapters_and_vpns(network, wifi, other, address, routed):
    network({other: address, "wifi": wifi}, routed)
    assert lan_address.own_addresses() == [wifi, address.partition("/")[0]]


@pytest.mark.parametrize(("name", "address"), [("bridge0", "10.0.7.9"), ("eth0", "10.0.7.9/32")])
def test_a_real_network_may_look_virtual(network, name, address):
    network({"docker0": "192.168.0.1", "wg0": "10.0.0.2/32", name: address}, routed=name)
    assert lan_address.own_addresses()[0] == "10.0.7.9"


def test_the_route_is_looked_up_by_the_system(monkeypatch):
    monkeypatch.setattr(lan_address, "ELSEWHERE", ("127.0.0.1", 9))
    assert lan_address._default_route_address() == "127.0.0.1"


def test_the_greeting_offers_the_other_addresses_only_if_they_are_served(network, settings):
    network({"bridge100": "192.168.64.1", "en0": "10.0.7.9"}, routed="en0")
    first, *_, other, last = greeting("0.0.0.0", 8000).splitlines()
    assert first == "Mastermind is ready at http://10.0.7.9:8000/"
    assert other == "  http://192.168.64.1:8000/"
    assert last.endswith("Stop with Ctrl+C.")
    assert "192.168.64.1" not in greeting("10.0.7.9", 8000)
    settings.PUBLIC_URL = "https://play.example.org"
    assert "192.168.64.1" not in greeting("0.0.0.0", 8000)


def test_the_greeting_offers_ipv6_last_and_only_if_it_is_served(network):
    ipv6 = {"lo6": "::1", "en1": "fe80::1", "en2": "fd00::2", "en3": "fd00::3"}
    network(ipv6 | {"en0": "10.0.7.9"})
    assert re.findall("http.*", greeting("::", 80)) == ["http://10.0.7.9/", "http://[fd00::2]/"]
    assert re.findall("http.*", greeting("0.0.0.0", 80)) == ["http://10.0.7.9/"]
    network(ipv6)
    assert re.findall("http.*", greeting("::", 8000)) == ["http://[fd00::2]:8000/"]
