"""A database that is busy is not a database that is down."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from games.storage import database
from games.storage.database import in_database
from scoring.refusal import Refusal

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]


@pytest.fixture
def clock(monkeypatch, settings):
    """The clock of the database's one thread. Jobs move it on."""
    settings.DATABASE_THREADS, clock = 1, SimpleNamespace(now=1)
    monkeypatch.setattr(database, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def outcomes(*jobs):
    """They are all in line before the first one starts."""

    async def story():
        lined_up = threading.Event()
        asked = [asyncio.create_task(in_database(job)) for job in (lined_up.wait, *jobs)]
        await asyncio.sleep(0)
        lined_up.set()
        return await asyncio.gather(*asked, return_exceptions=True)

    return [each.code if isinstance(each, Refusal) else each for each in asyncio.run(story())[1:]]


def failing(clock, state, times):
    def job():
        if len(tries) < times:
            tries.append(clock.now)
            clock.now += 1.5
            cause = Exception()
            cause.sqlstate = state
            raise OperationalError("failed") from cause
        return "done"

    tries = []
    return job


def test_a_long_line_that_moves_is_waited_for(clock):
    def commit():
        with database.timely_transaction():
            clock.now += database.PATIENCE_SECONDS / 2
        return "done"

    assert outcomes(*[commit] * 5) == ["done"] * 5


@pytest.mark.parametrize(
    ("state", "times", "expected"),
    [
        (database.LOCK_NOT_AVAILABLE, 2, ["done", "done"]),
        (database.LOCK_NOT_AVAILABLE, 100, ["unavailable", "done"]),
        (None, 1, ["unavailable", "unavailable"]),
    ],
)
def test_a_locked_row_is_tried_again_and_only_an_outage_fails_the_line(
    clock, state, times, expected
):
    assert outcomes(failing(clock, state, times), lambda: "done") == expected
