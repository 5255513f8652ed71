from types import SimpleNamespace

import ifaddr
import pytest

from games.pages import links


@pytest.mark.parametrize(
    ("listening_on", "came_by", "link"),
    [
        ("0.0.0.0", "localhost:8000", "http://192.168.1.5:8000"),
        ("0.0.0.0", "[::1]:8000", "http://192.168.1.5:8000"),
        ("0.0.0.0", "laptop.local:8000", "http://laptop.local:8000"),
        ("127.0.0.1", "localhost:8000", "http://localhost:8000"),
    ],
)
def test_the_link_is_one_a_friend_can_reach(rf, settings, monkeypatch, listening_on, came_by, link):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "en1": "169.254.3.3",
        "en0": "192.168.1.5",
    }
    adapters = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    settings.LISTENING_ON = listening_on
    assert links.share_origin(rf.get("/", HTTP_HOST=came_by, SERVER_PORT="8000")) == link
