import asyncio
import time
from types import SimpleNamespace

import pytest

from games import limits
from games.limits import rates
from scoring.refusal import Refusal
from tests.challenges.client import Challenge
from tests.client import playing
from tests.visitor import Visitor


@pytest.fixture
def clock(own_runtime, settings, monkeypatch):
    """The time that has really passed."""
    settings.RATE_LIMITS, clock = True, SimpleNamespace(now=0)
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def granted(charge=rates.charge_for_new):
    async def until_refused():
        for count in range(10_000):
            try:
                await charge("school")
            except Refusal:
                return count
        return None

    return asyncio.run(until_refused())


@pytest.mark.parametrize("step", [-86400, 86400])
def test_setting_the_wall_clock_neither_renews_nor_prolongs_a_limit(clock, monkeypatch, step):
    assert granted() == 200
    monkeypatch.setattr(time, "time", lambda real=time.time: real() + step)
    assert granted() == 0
    clock.now += 60
    assert granted() == 200


def test_a_client_that_never_stops_is_held_to_the_hourly_rate(clock):
    by_minute = [granted() for clock.now in range(0, 7200, 60)]
    assert sum(by_minute[60:]) == pytest.approx(3000, abs=1)


def test_a_class_has_room_for_the_lesson_and_a_whole_group_whatever_else_it_started(clock):
    granted()
    assert 60 * (3 + 30) <= granted(rates.charge_for_attempt) <= 3000


def test_the_lesson_and_an_attempt_need_none_of_the_allowance_for_new_matches(
    site, settings, monkeypatch
):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.STORED, "new", ((1e-9, 1),))
    challenge, pupil = Challenge.made(site), Visitor(site)
    assert pupil.post("/", name="Bo").status_code == 429
    assert pupil.post("/lesson/", step=1).status_code == 302
    challenge.attempt_by(pupil)


def test_forgetting_has_an_allowance_of_its_own_by_socket_and_by_page(site, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "FORGETS_PER_CLIENT", (1e-9, 1))
    player, _ = playing(site)
    player.do("forget")
    assert player.refusal("forget") == "rate_limited"
    assert Visitor(site).post("/forget/").status_code == 429
    player.do("resign")
