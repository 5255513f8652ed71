"""Faults in the processes that run a server's solver."""

import asyncio
import contextlib
import random
import signal

import httpx
import psutil

from benchmarks.bots import api
from tests.processes.faults.tab import BACK_OFF, Tab
from tests.reviews import helpers_of

# Each fault's signal, and what the server logs once it has replaced the helper.
FAULTS = {
    "helper killed": (signal.SIGKILL, "was killed"),
    "helper frozen": (signal.SIGSTOP, "gave no answer"),
}
POLL = 0.01


def with_one_helper_for_play(command):
    """All matches here are one client's. With a helper of their own, they would leave the usual
    one idle, and no fault in it would be noticed."""
    *python, program = command
    return *python, f"from games import limits; limits.FEW_MATCHES = 10**6; {program}"


async def inflict(kind, run, rng):
    """Returns once a server has said that it lost a helper to this very fault."""
    how, report = FAULTS[kind]
    while True:
        server = rng.choice(run.servers)
        said = len(server.lines)
        with contextlib.suppress(psutil.NoSuchProcess):
            if helper := await _victim(server, rng):
                await _hit(server, helper, how)
                for _ in range(100):  # the line may never come, if the helper was leaving anyway
                    if f"(process {helper.pid}) {report}" in "".join(server.lines[said:]):
                        return
                    await asyncio.sleep(POLL)
        await asyncio.sleep(POLL)


async def _victim(server, rng):
    """One in the middle of a job, if that can be had soon."""
    if not (helpers := helpers_of(server)):
        return None
    helper = rng.choice(helpers)
    for _ in range(20):
        if helper.status() == psutil.STATUS_RUNNING:
            break
        await asyncio.sleep(POLL)
    return helper


async def _hit(server, helper, how):
    try:
        helper.send_signal(how)
        # A server finds out with its next job. Those for play come all the time, but not reviews.
        await _ask_for_a_review(server)
        while helper.is_running():  # noqa: ASYNC110 (only its parent can wait for it)
            await asyncio.sleep(POLL)
    except asyncio.CancelledError:
        helper.kill()  # a frozen one would outlive the failed run
        raise


async def _ask_for_a_review(server):
    """It tries again, since the database may be only just back from an earlier fault."""
    while True:
        with contextlib.suppress(httpx.HTTPError):
            seat = await api(server, "", name="Ada", opponent="solo")
            tab = Tab([server], seat, random.Random(0))
            connection = asyncio.create_task(tab.stay_connected())
            await tab.send({"type": "guess", "round": 1, "row": 1, "pegs": [0] * 5})
            await tab.send({"type": "give_up", "round": 1})
            connection.cancel()
            await api(server, f"/{seat['id']}/rounds/1/review")
            return
        await asyncio.sleep(BACK_OFF)
