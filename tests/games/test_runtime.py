import asyncio
import re
from contextlib import suppress
from random import Random

import pytest

from games import models, runtime, signals
from games.match.world import World
from games.play import writer
from games.protocol import incoming
from games.storage import cache, store
from games.storage.database import in_database
from scoring.refusal import Refusal
from tests.client import CODE, MISS, TIMEOUT, playing
from tests.factories import new_match
from tests.games.helpers import another_process


@pytest.mark.parametrize(
    ("error", "logged"),
    [
        (ZeroDivisionError(), 2),
        (asyncio.CancelledError(), 2),
        (Refusal("stale", "Late."), 2),
        (Refusal("unavailable", "Down."), 0),
    ],
)
def test_a_job_that_raises_runs_again(own_runtime, monkeypatch, caplog, error, logged):
    monkeypatch.setattr(runtime, "jobs", {})

    async def story():
        runs, third = [], asyncio.Event()

        async def fragile():
            runs.append(asyncio.current_task())
            if len(runs) < 3:
                raise error
            third.set()
            await asyncio.Future()

        runtime.add_job(fragile, pause=0)
        own_runtime.start()
        await own_runtime.stop()
        own_runtime.start()
        own_runtime.start()
        await asyncio.wait_for(third.wait(), TIMEOUT)
        await own_runtime.stop()
        return runs

    runs = asyncio.run(story())
    assert len(set(runs)) == 1
    assert runs[0].cancelled()
    assert len(re.findall("fragile.* failed, and will run again", caplog.text)) == logged


def test_a_task_that_loses_a_cancellation_is_cancelled_again(monkeypatch):
    monkeypatch.setattr(runtime, "CLEAN_UP_SECONDS", 0)

    async def hard_of_hearing():
        with suppress(asyncio.CancelledError):
            await asyncio.Future()
        await asyncio.Future()

    async def story():
        task = asyncio.create_task(hard_of_hearing())
        await asyncio.sleep(0)
        await asyncio.wait_for(runtime.cancel([task]), TIMEOUT)
        return task.cancelled()

    assert asyncio.run(story())


def test_stopping_closes_the_pools_and_drops_the_caches(site):
    closed, match_id = [], playing(site)[0].id
    runtime.per_process(lambda: "pool", close=closed.append)()
    assert cache.remembered(match_id)
    site.restart()
    assert (closed, cache.remembered(match_id)) == (["pool"], None)
    assert site.run(in_database(store.load, match_id)).version == 3


def test_a_fixed_clock_and_seed_fix_a_whole_match_against_the_computer(site, receive):
    async def story():
        changes = asyncio.Queue()
        receive(signals.match_changed, lambda state: changes.put_nowait(state))
        new = new_match("steady", turns="together", world=runtime.world())
        await writer.create(new, "secret")
        theirs, own = sorted(new.match.rounds, key=lambda round: round.maker == "blue")

        async def until(holds):
            while not holds(state := await asyncio.wait_for(changes.get(), TIMEOUT)):
                pass
            return state

        await until(lambda state: state.match.rounds[theirs.number - 1].code)
        await writer.play(new.id, "blue", incoming.Guess(theirs.number, 1, tuple(MISS)))
        await writer.play(new.id, "blue", incoming.SetCode(own.number, tuple(CODE)))
        state = await until(lambda state: state.match.rounds[own.number - 1].ending)
        await runtime.current.stop()
        return state

    def played(seed):
        with another_process(World(lambda: 1234.5, Random(seed))):
            state = site.run(story())
        stored = models.Match.objects.get()
        assert stored.created_at.timestamp() == stored.changed_at.timestamp() == 1234.5
        stored.delete()
        return state.id, state.match

    first = played(1)
    assert {row.sent_at for round in first[1].rounds for row in round.rows} == {1234.5}
    assert played(1) == first != played(2)
