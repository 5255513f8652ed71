"""Durations, while the system's clock steps."""

from dataclasses import replace

import pytest

from games import runtime
from games.storage import game_time, steady_time
from games.storage.database import in_database
from tests.challenges.client import Challenge
from tests.client import CODE, MISS
from tests.games.helpers import another_process


class Machine:
    """The site's clock is its system clock."""

    def __init__(self, site):
        self.site, self.uptime = site, 1000
        runtime.current.world = replace(runtime.world(), uptime=lambda: self.uptime)
        self.step(0)

    def step(self, seconds):
        self.site.now += seconds
        self.site.run(in_database(game_time.keep))

    def wait(self, seconds):
        for _ in range(seconds):
            self.uptime += 1
            self.step(1)

    def reboot(self, seconds):
        self.site.restart()
        self.site.now, self.uptime = self.site.now + seconds, 0


@pytest.fixture
def machine(site):
    return Machine(site)


@pytest.mark.parametrize("step", [3600, -3600])
def test_an_attempts_seconds_leave_a_step_out_and_count_a_reboot(site, machine, step):
    challenge = Challenge.made(site)
    early, late = challenge.attempt("Early"), challenge.attempt("Late")
    machine.wait(2)
    site.now += step  # no job has noticed yet
    early.do("guess", round=1, row=1, pegs=CODE)
    machine.wait(3)
    machine.reboot(60)
    challenge.attempt(token=late.token, guesses=[CODE])
    assert [line["seconds"] for line in challenge.view()["results"]] == [2, 65]


@pytest.mark.parametrize("step", [3600, 2, -30, -3600])
def test_a_game_clock_runs_on_through_a_step(site, machine, step):
    player = Challenge.made(site, rules={"clock": 100}).attempt(guesses=[MISS])
    machine.step(0)
    machine.wait(2)
    machine.step(step)
    machine.wait(3)
    assert player.do("guess", round=1, row=2, pegs=MISS)["rounds"][0]["time_left"] == 95


@pytest.mark.sql
def test_a_process_that_started_before_a_step_was_stored_comes_to_agree(site, machine):
    before = steady_time.now()
    site.now += 3600
    first = runtime.current
    with another_process():
        assert steady_time.fresh() == before + 3600
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(runtime, "current", first)
            game_time.keep()
        game_time.keep()
        assert steady_time.now() == before
    assert steady_time.now() == before
