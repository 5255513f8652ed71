import asyncio
import errno
import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from games.computer import helper_process
from games.computer.pool import Queue, Ticket
from scoring.refusal import Refusal
from tests.client import TIMEOUT
from tests.processes.games import jobs


@pytest.fixture
def run():
    """Runs a job in a real helper process, behind a queue."""
    queue = Queue(3, "tests")
    with closing(queue.helper):
        yield lambda work, *args: queue.run(work, *args, ticket=Ticket())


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


def test_a_jobs_own_error_keeps_the_helper_and_one_that_ends_it_has_it_replaced(run, caplog):
    async def story():
        first = await run(os.getpid)
        with pytest.raises(FileNotFoundError):
            await run(os.stat, "")
        assert await run(os.getpid) == first != os.getpid()
        with pytest.raises(Refusal, match="busy"):
            await run(os._exit, 1)
        assert await run(os.getpid) != first

    asyncio.run(story())
    assert caplog.text.count("ended with code 1") == 2


@pytest.mark.parametrize(
    ("fail", "cause"),
    [(jobs.die, "was killed"), (jobs.freeze, "no answer"), (jobs.exhaust_memory, "out of memory")],
)
def test_a_failed_helper_costs_one_line_and_no_job(
    run, fail, cause, tmp_path, deadlines, caplog, capfd
):
    async def story():
        unlucky = run(jobs.fail_at_first, fail, tmp_path / "tally", 1)
        return await asyncio.gather(run(os.getpid), unlucky, run(os.getpid))

    before, unlucky, behind = asyncio.run(story())
    assert before != unlucky == behind
    assert not psutil.pid_exists(before)
    assert deadlines == [30, 20, 30, 20]  # a new process gets longer
    [line] = caplog.records
    assert (line.levelname, line.exc_info) == ("WARNING", None)
    assert cause in line.getMessage()
    assert capfd.readouterr().err == ""


def test_a_helper_that_died_while_idle_is_replaced(run, caplog):
    async def story():
        os.kill(first := await run(os.getpid), signal.SIGKILL)
        assert await run(os.getpid) != first

    asyncio.run(story())
    assert len(caplog.records) == 1


def test_a_helper_that_cannot_start_is_unavailable_until_it_can(run, monkeypatch, caplog):
    def no_more_processes(*arguments):
        raise OSError(errno.EAGAIN, "Resource temporarily unavailable")

    async def story():
        with monkeypatch.context() as patch:
            patch.setattr("multiprocessing.util.spawnv_passfds", no_more_processes)
            with pytest.raises(Refusal) as refusal:
                await run(abs, -1)
        assert refusal.value.code == "unavailable"
        assert await run(abs, -1) == 1

    asyncio.run(story())
    assert "can't be started" in caplog.text
    assert "Traceback" not in caplog.text


def test_a_frozen_helper_misses_a_real_deadline_even_if_it_cannot_read_its_job(run, monkeypatch):
    monkeypatch.setattr(helper_process, "JOB_SECONDS", 0.05)
    monkeypatch.setattr(helper_process, "START_SECONDS", TIMEOUT)

    async def story():
        os.kill(await run(os.getpid), signal.SIGSTOP)
        assert await run(len, bytes(10_000_000)) == 10_000_000

    asyncio.run(story())


def test_a_helper_is_closed_quietly_as_the_interpreter_exits():
    """By then, no thread pool takes work."""
    program = """import asyncio, atexit, os
from games.computer.helper_process import HelperProcess
atexit.register((helper := HelperProcess("tests")).close)
asyncio.run(helper.run(os.getpid, ()))"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert not ended.stderr
