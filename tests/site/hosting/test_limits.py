"""The limits tell clients apart by the header that a tunnel adds."""

from types import SimpleNamespace

import pytest

from games import limits
from games.limits import rates
from tests.client import Socket, create, http


@pytest.fixture(autouse=True)
def _behind_a_tunnel(settings):
    settings.PUBLIC_URL, settings.RATE_LIMITS = "http://play.test", True


def posing_as(name):
    return {"X-Forwarded-For": name}


def test_a_classroom_plays_but_a_script_is_stopped(site, monkeypatch):
    def status(client):
        url = f"{site.url}/api/v1/matches"
        return http.post(url, json={"name": "A"}, headers=posing_as(client)).status_code

    def spend(matches):
        for _ in range(matches):
            rates.spend("new", "school")

    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: 0))
    spend(119)
    assert status("school") == 201
    spend(79)
    # Only the last hop counts, which the proxy itself saw.
    assert [status(f"made-up {number}, school") for number in range(2)] == [201, 429]
    assert status("elsewhere") == 201


def test_spectators_cant_crowd_out_players_nor_one_client_the_rest(site, monkeypatch):
    monkeypatch.setattr(limits, "SPECTATORS", 3)
    monkeypatch.setattr(limits, "SOCKETS_PER_CLIENT", 6)
    matches = [create(site) for _ in range(3)]
    for match in matches[:2]:
        for _ in range(limits.SPECTATORS):
            Socket(site, match["id"], headers=posing_as("crowd")).next("state")
    assert Socket(site, matches[0]["id"]).close_code() == 4429
    assert Socket(site, matches[2]["id"], headers=posing_as("crowd")).close_code() == 4429
    assert Socket(site, matches[0]["id"], matches[0]["token"]).seat == "blue"
