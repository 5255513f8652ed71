"""The queue in front of a helper. tests/processes/games has real helpers."""

import asyncio
from types import SimpleNamespace

import pytest

from games.computer import pool
from games.computer.helper_process import Failed, HelperProcess
from games.computer.pool import Queue, Resting, Ticket
from scoring.refusal import Refusal


@pytest.fixture(autouse=True)
def _helper_in_this_process(monkeypatch):
    async def run(helper, work, args):
        await asyncio.sleep(0)
        return work(*args)

    monkeypatch.setattr(HelperProcess, "run", run)


@pytest.fixture
def clock(monkeypatch):
    """The clock by which failed jobs rest."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(pool, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def outcomes(queue, *jobs):
    """Each job is its work and its ticket. They are all asked for at once."""

    async def ask():
        asked = (queue.run(work, ticket=ticket) for work, ticket in jobs)
        return await asyncio.gather(*asked, return_exceptions=True)

    return [each.code if isinstance(each, Refusal) else each for each in asyncio.run(ask())]


def done():
    return "done"


def test_a_full_queue_refuses_until_it_has_room():
    queue = Queue(1, "tests")
    assert outcomes(queue, (done, Ticket()), (done, Ticket())) == ["done", "unavailable"]
    assert outcomes(queue, (done, Ticket())) == ["done"]


def test_neither_one_client_nor_two_can_fill_the_queue():
    found = outcomes(Queue(4, "tests"), *((done, Ticket(client=client)) for client in "aaabbc"))
    assert found == ["done", "done", "unavailable", "done", "unavailable", "done"]


def test_a_job_whose_helper_fails_once_is_tried_again():
    queue, recovering = Queue(1, "tests"), []

    def unlucky():
        recovering.append(queue.is_recovering)
        if len(recovering) == 1:
            raise Failed
        return "done"

    assert outcomes(queue, (unlucky, Ticket())) == ["done"]
    assert (recovering, queue.is_recovering) == ([False, True], False)


@pytest.mark.parametrize(("seconds", "expected"), [(0, [0, 0, 2, 2, 4, 4]), (1, [0, 1, 8, 9])])
def test_a_job_that_fails_twice_rests_thrice_as_long_as_it_took_and_holds_up_no_other(
    clock, seconds, expected
):
    queue, tried_at = Queue(2, "tests"), []

    def poison():
        tried_at.append(clock.now)
        clock.now += seconds
        raise Failed

    while len(tried_at) < len(expected):
        found = outcomes(queue, (poison, Ticket("poison")), (done, Ticket()))
        assert found == ["unavailable", "done"]
        clock.now += 1
    assert tried_at == expected


def test_a_jobs_own_error_reaches_its_caller_and_then_it_rests(clock):
    queue = Queue(1, "tests")
    for error in (ZeroDivisionError, Resting):
        with pytest.raises(error):
            asyncio.run(queue.run(divmod, 1, 0, ticket=Ticket("faulty")))
    assert not queue.is_recovering
