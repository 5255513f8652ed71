import asyncio
import multiprocessing
import os
import subprocess
import sys
from random import Random

import pytest

from games import models, runtime
from games.computer import pool
from games.match import moves
from games.match.world import World
from games.play import hooks, writer
from games.protocol import incoming
from games.storage import cache, store
from games.storage.database import in_database
from scoring.refusal import Refusal
from scoring.rules import Rules
from tests.client import CODE, MISS, TIMEOUT
from tests.server import ROOT

in_process = pytest.mark.django_db(transaction=True)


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
    monkeypatch.setattr(runtime, "_jobs", {})

    async def story():
        runs, third = [], asyncio.Event()

        async def fragile():
            runs.append(asyncio.current_task())
            if len(runs) < 3:
                raise error
            third.set()
            await asyncio.Future()

        runtime.add_job(fragile, pause=0)
        runtime.start()
        await runtime.stop_all()
        runtime.start()
        runtime.start()
        await asyncio.wait_for(third.wait(), TIMEOUT)
        await runtime.stop()
        return runs

    runs = asyncio.run(story())
    assert len(set(runs)) == 1
    assert runs[0].cancelled()
    assert caplog.text.count("fragile failed, and will run again") == logged


@in_process
def test_stopping_closes_the_pools_and_drops_the_caches(own_runtime):
    async def story():
        state = await writer.create(moves.new_match("Ada", "blue", Rules()), "secret")
        await writer.play(state.id, "blue", incoming.Propose(1))
        helper = await pool.for_play.run(os.getpid)
        assert helper in [child.pid for child in multiprocessing.active_children()]
        assert cache.remembered(state.id)
        await runtime.stop()
        assert helper not in [child.pid for child in multiprocessing.active_children()]
        assert cache.remembered(state.id) is None
        assert (await in_database(store.load, state.id)).version == 2

    asyncio.run(story())


@in_process
def test_a_fixed_clock_and_seed_fix_a_whole_match_against_the_computer(monkeypatch):
    async def story():
        changes = asyncio.Queue()
        monkeypatch.setattr(hooks, "after_change", [*hooks.after_change, changes.put_nowait])
        rules = Rules(turns="together")
        new = moves.new_match("Ada", "blue", rules, "steady", runtime.world())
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
        await runtime.stop()
        return state

    def played(seed):
        with runtime.using(runtime.Runtime(World(lambda: 1234.5, Random(seed)))):
            state = asyncio.run(story())
        stored = models.Match.objects.get()
        assert stored.created_at.timestamp() == stored.changed_at.timestamp() == 1234.5
        stored.delete()
        return state.id, state.match

    first = played(1)
    assert {row.sent_at for round in first[1].rounds for row in round.rows} == {1234.5}
    assert played(1) == first != played(2)


def test_a_process_that_ends_without_stopping_closes_its_pools():
    program = "from games import runtime; runtime.per_process(lambda: 'closed', close=print)()"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT) == b"closed\n"
