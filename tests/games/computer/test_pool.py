import asyncio
import errno
import multiprocessing
import os
import signal
import time
from types import SimpleNamespace

import psutil
import pytest

from games.computer import pool
from games.computer.fair_lock import FairLock
from games.computer.pool import Queue, Resting, Ticket
from scoring.refusal import Refusal
from tests.games.computer import jobs

pytestmark = pytest.mark.usefixtures("own_runtime")


@pytest.fixture
def clock(monkeypatch):
    """The clock by which failed jobs rest."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(pool, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@pytest.fixture
def deadlines(monkeypatch):
    """Each job's seconds. A deadline passes when its helper freezes, and never otherwise."""
    given = []

    def timeout(seconds):
        given.append(seconds)
        deadline = real(None)
        asyncio.get_running_loop().call_soon(watch, deadline, len(given))
        return deadline

    def watch(deadline, number):
        children = [psutil.Process(child.pid) for child in multiprocessing.active_children()]
        if number < len(given):
            return
        if any(child.status() == psutil.STATUS_STOPPED for child in children):
            deadline.reschedule(0)
        else:
            asyncio.get_running_loop().call_later(0.01, watch, deadline, number)

    real = asyncio.timeout
    monkeypatch.setattr(asyncio, "timeout", timeout)
    return given


def test_a_full_queue_refuses_and_a_dead_helper_is_replaced():
    async def story(queue):
        first, second = await asyncio.gather(
            queue.run(os.getpid), queue.run(time.time), return_exceptions=True
        )
        assert first != os.getpid()
        assert second.code == "unavailable"
        with pytest.raises(Refusal, match="busy"):
            await queue.run(os._exit, 1)
        assert await queue.run(os.getpid) != first
        queue.close()

    asyncio.run(story(Queue(1)))


@pytest.mark.parametrize(
    ("fail", "cause"),
    [(jobs.die, "was killed"), (jobs.freeze, "no answer"), (jobs.exhaust_memory, "out of memory")],
)
def test_a_failed_helper_costs_one_line_and_no_job(fail, cause, tmp_path, deadlines, caplog, capfd):
    async def story(queue):
        unlucky = queue.run(jobs.fail_at_first, fail, tmp_path / "tally", 1)
        return await asyncio.gather(queue.run(os.getpid), unlucky, queue.run(os.getpid))

    before, unlucky, behind = asyncio.run(story(Queue(3)))
    assert before != unlucky == behind
    assert not psutil.pid_exists(before)
    assert deadlines == [20, 10, 20, 10]  # each job's own, and more for a new process
    [line] = caplog.records
    assert (line.levelname, line.exc_info) == ("WARNING", None)
    assert cause in line.getMessage()
    assert capfd.readouterr().err == ""


def test_a_helper_that_died_while_idle_is_replaced(caplog):
    async def story(queue):
        os.kill(first := await queue.run(os.getpid), signal.SIGKILL)
        assert await queue.run(os.getpid) != first

    asyncio.run(story(Queue(1)))
    assert len(caplog.records) == 1


def test_a_job_that_always_kills_its_helper_rests_ever_longer(clock, caplog):
    async def story(queue):
        tried_at = []
        for clock.now in range(16):
            logged = len(caplog.records)
            with pytest.raises(Resting):
                await queue.run(jobs.die, ticket=Ticket("poison"))
            tried_at += [clock.now] * (len(caplog.records) - logged)
        assert await queue.run(abs, -1) == 1
        return tried_at

    assert asyncio.run(story(Queue(2))) == [0, 0, 2, 6, 14]


def test_a_job_that_keeps_overrunning_gets_longer_and_holds_up_no_other(clock, deadlines, tmp_path):
    async def story(queue):
        def slow():
            return queue.run(
                jobs.fail_at_first, jobs.freeze, tmp_path / "tally", 3, ticket=Ticket("slow")
            )

        for clock.now in (0, 100):
            with pytest.raises(Resting):
                await slow()
        clock.now = 200
        aside, usual = await asyncio.gather(slow(), queue.run(os.getpid))
        assert aside != usual
        assert not psutil.pid_exists(aside)
        assert await slow() == usual

    asyncio.run(story(Queue(2)))
    assert deadlines == [20, 20, 40, 80, 20, 10]


def test_a_helper_that_cannot_start_is_unavailable_until_it_can(monkeypatch, caplog):
    def no_more_processes(*arguments):
        raise OSError(errno.EAGAIN, "Resource temporarily unavailable")

    async def story(queue):
        with monkeypatch.context() as patch:
            patch.setattr("multiprocessing.util.spawnv_passfds", no_more_processes)
            with pytest.raises(Refusal) as refusal:
                await queue.run(abs, -1)
        assert refusal.value.code == "unavailable"
        assert await queue.run(abs, -1) == 1

    asyncio.run(story(Queue(1)))
    assert "can't be started" in caplog.text
    assert "Traceback" not in caplog.text


def test_a_jobs_own_error_reaches_its_caller_and_keeps_the_helper(clock):
    async def story(queue):
        first = await queue.run(os.getpid)
        for error in (FileNotFoundError, Resting):
            with pytest.raises(error):
                await queue.run(os.stat, "", ticket=Ticket("faulty"))
        assert await queue.run(os.getpid) == first

    asyncio.run(story(Queue(1)))


def test_a_frozen_helper_misses_a_real_deadline_even_if_it_cannot_read_its_job(monkeypatch):
    monkeypatch.setattr(helper, "JOB_SECONDS", 0.05)

    async def story(queue):
        os.kill(await queue.run(os.getpid), signal.SIGSTOP)
        assert await queue.run(len, bytes(10_000_000)) == 10_000_000

    asyncio.run(story(Queue(1)))


def test_neither_one_client_nor_two_can_fill_the_queue():
    async def story(queue):
        asked = [queue.run(abs, -1, ticket=Ticket(client=client)) for client in "aaabbc"]
        return [result == 1 for result in await asyncio.gather(*asked, return_exceptions=True)]

    assert asyncio.run(story(Queue(4))) == [True, True, False, True, False, True]


def test_clients_take_turns_and_each_job_knows_its_place():
    async def story(turns, go):
        served = []

        async def job(name):
            async with turns.turn(name[0], name):
                await go.wait()
                served.append(name)

        names = ["a1", "a2", "a3", "a4", "b1", "d1", "b2", "c1"]
        tasks = {name: asyncio.create_task(job(name)) for name in names}
        await asyncio.sleep(0)
        tasks.pop("d1").cancel()
        await asyncio.sleep(0)
        places = {name: turns.ahead_of(name[0], name) for name in tasks}
        go.set()
        await asyncio.gather(*tasks.values())
        assert served == ["a1", "b1", "c1", "a2", "b2", "a3", "a4"]
        assert places == {name: place for place, name in enumerate(served)}

    asyncio.run(story(FairLock(), asyncio.Event()))
