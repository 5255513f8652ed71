"""The job that keeps game time and ends rounds, in this process, with a clock moved by hand."""

from random import Random

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from games import models, signals
from games.match.world import World
from games.play import deadlines, writer
from games.protocol import incoming
from games.storage import game_time, store
from games.storage.database import async_to_sync
from scoring.clock import LONGEST
from tests.factories import new_match

pytestmark = pytest.mark.django_db(transaction=True)
play, enforce = async_to_sync(writer.play), async_to_sync(deadlines.enforce)


class Timekeeper:
    now = 1_000_000_000.0

    def run_for(self, seconds):
        for _ in range(round(seconds / deadlines.POLL_SECONDS)):
            self.now += deadlines.POLL_SECONDS
            enforce()


@pytest.fixture
def keeper(own_runtime, monkeypatch):
    monkeypatch.setattr(game_time, "FRESH_SECONDS", -1)  # these two count in real time
    monkeypatch.setattr(deadlines, "RETRY_SECONDS", 0)
    keeper = Timekeeper()
    own_runtime.world = World(lambda: keeper.now, Random(1))
    return keeper


def ticking(clock=5):
    state = new_match("solo", clock=clock)
    async_to_sync(writer.create)(state, "secret")
    return play(state.id, "blue", incoming.Guess(1, 1, (7,) * 5)).id


def ending(match_id):
    return store.load(match_id).match.rounds[0].ending


def writes_of_a_poll(keeper):
    keeper.now += game_time.BEAT_SECONDS
    with CaptureQueriesContext(connection) as queries:
        game_time.keep()
    return [query["sql"] for query in queries if not query["sql"].strip().startswith("SELECT")]


@pytest.mark.sql
def test_a_flag_falls_within_a_second_of_zero_even_if_game_time_stood_before(keeper):
    match_id = ticking()
    keeper.run_for(5.4)
    assert ending(match_id) is None
    keeper.run_for(0.6)
    assert ending(match_id) == "out_of_time"


def test_time_in_which_the_database_takes_no_writes_is_not_charged(keeper, monkeypatch):
    def fail():
        raise OperationalError

    match_id = ticking(clock=10)
    keeper.run_for(3)
    with monkeypatch.context() as down:
        down.setattr(game_time, "keep", fail)
        keeper.run_for(20)
    keeper.run_for(7)
    assert ending(match_id) is None
    keeper.run_for(5)
    assert ending(match_id) == "out_of_time"


def test_a_row_that_comes_first_after_an_outage_counts(keeper):
    match_id = ticking()
    keeper.run_for(1)
    keeper.now += 3600
    assert play(match_id, "blue", incoming.Guess(1, 2, (7,) * 5)).match.rounds[0].clock.used < 1


@pytest.mark.sql
def test_a_server_with_nothing_to_time_writes_nothing(keeper):
    ticking(clock=0)
    assert writes_of_a_poll(keeper) == []
    match_id = ticking()
    assert writes_of_a_poll(keeper)
    play(match_id, "blue", incoming.Resign())
    assert len(writes_of_a_poll(keeper)) == 1
    assert writes_of_a_poll(keeper) == []


def test_a_timed_match_that_both_have_left_keeps_nothing_running(keeper):
    state = new_match(clock=LONGEST)
    async_to_sync(writer.create)(state, "host")
    [round] = async_to_sync(writer.join)(state.id, "Bo", "guest", 1).match.rounds
    keeper.run_for(1)
    models.GameTime.objects.update(reading=LONGEST - 1)
    keeper.run_for(3)
    assert writes_of_a_poll(keeper) == []
    assert play(state.id, round.breaker, incoming.Claim()).match.result.ending == "abandoned"


def test_matches_that_cannot_be_saved_hold_up_no_others(keeper, monkeypatch, receive, caplog):
    def spoil(old, new):
        if new.id in bad:
            raise ValueError

    monkeypatch.setattr(deadlines, "BATCH", 2)
    bad, good = [ticking(5) for _ in range(3)], [ticking(6) for _ in range(5)]
    receive(signals.match_saved, spoil)
    keeper.run_for(0.2)
    models.GameTime.objects.update(reading=10)
    keeper.run_for(0.6)
    assert [ending(match_id) for match_id in bad + good] == [None] * 3 + ["out_of_time"] * 5
    assert caplog.text.count("could not be ended on time") == 3

    bad_ones, bad = bad, []
    deadlines._postponed().update(dict.fromkeys(bad_ones, 0))
    keeper.run_for(0.2)
    assert {ending(match_id) for match_id in bad_ones} == {"out_of_time"}
