from ipaddress import ip_network

import pytest

from tests.client import MISS, eventually, get, guessing, http, scrape

LOCAL = {"Host": "localhost:8000"}


def test_it_counts_play_and_names_nobody(site):
    with site.paused_solver():
        maker, breaker = guessing(site)
        assert maker.refusal("guess", round=1, row=1, pegs=MISS) == "not_allowed"
        assert get(site, "A" * 12).status_code == 404
        eventually(lambda: scrape(site)["solver_queue play"] == 1)  # the meter's count
    breaker.close()
    found = scrape(site)
    expected = {
        "moves_total": 2,
        "move_seconds_count": 2,
        "sockets": 1,
        "refusals_total not_allowed": 1,
        "refusals_total not_found": 1,
        "notifications_owed": 0,
    }
    assert {name: found[name] for name in expected} == expected
    assert not [name for name in found if maker.id in name or "Ada" in name]


@pytest.mark.parametrize(
    ("peer", "headers", "status"),
    [
        ("::1", {"Host": "[::1]"}, 200),
        ("::ffff:127.0.0.1", LOCAL, 200),
        ("10.0.0.9", {"Host": "10.0.0.1"}, 200),
        ("192.168.1.7", LOCAL, 404),
        ("127.0.0.1", {"Host": "play.example.org"}, 404),
        ("127.0.0.1", LOCAL | {"X-Forwarded-For": "127.0.0.1"}, 404),
        ("127.0.0.1", LOCAL | {"Forwarded": "for=192.0.2.1"}, 404),
        ("10.0.0.9", LOCAL | {"X-Real-IP": "192.0.2.1"}, 404),
    ],
)
def test_only_this_computer_and_those_named_may_read_it(site, settings, peer, headers, status):
    site.address, settings.METRICS_FROM = peer, [ip_network("10.0.0.9")]
    assert http.get(f"{site.url}/metrics", headers=headers).status_code == status
