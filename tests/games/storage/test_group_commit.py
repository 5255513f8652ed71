import asyncio
import itertools
import threading

import pytest
from django.db import OperationalError

from games import models
from games.play import writer
from games.protocol import incoming
from games.storage import cache, database, store
from games.storage.group_commit import committed
from scoring.refusal import Refusal
from tests.factories import new_match

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]


def in_one_group(*faults):
    """Two matches move in one transaction, with a third change that writes and then fails."""

    faults = itertools.cycle(faults)

    def faulty():
        models.Match.objects.update(kind="spoilt")
        raise next(faults)

    async def story():
        states = [await writer.create(new_match(), s) for s in "ab"]
        proposals = (writer.play(state.id, "blue", incoming.Propose(1)) for state in states)
        stale = writer.play(states[0].id, "blue", incoming.Agree(9))
        outcomes = await asyncio.gather(
            *proposals, stale, committed("~", faulty), return_exceptions=True
        )
        return states, outcomes

    return asyncio.run(story())


@pytest.mark.sql
def test_one_changes_fault_or_refusal_spares_the_others():
    _, (first, second, stale, faulty) = in_one_group(ZeroDivisionError())
    assert (first.version, second.version, stale.code) == (2, 2, "stale")
    assert isinstance(faulty, ZeroDivisionError)
    assert list(models.Match.objects.values_list("version", "kind")) == [(2, "friend")] * 2


def test_a_failed_commit_confirms_nothing_and_is_not_remembered():
    states, outcomes = in_one_group(OperationalError("disk I/O error"))
    assert [(type(outcome), outcome.code) for outcome in outcomes] == [(Refusal, "unavailable")] * 4
    assert [cache.remembered(state.id) for state in states] == [None, None]
    assert [store.load(state.id).version for state in states] == [1, 1]


def test_a_database_that_fails_midway_leaves_what_was_saved_confirmed():
    _, outcomes = in_one_group(ZeroDivisionError(), OperationalError("disk I/O error"))
    first, second, stale, faulty = outcomes
    assert (first.version, second.version) == (2, 2)
    assert (stale.code, faulty.code) == ("stale", "unavailable")


@pytest.mark.sql
def test_a_change_that_was_given_up_on_is_not_committed_later(monkeypatch):
    thawed = threading.Event()

    def frozen():
        models.Match.objects.update(kind="spoilt")
        thawed.wait()

    async def story():
        state = await writer.create(new_match(), "secret")
        with monkeypatch.context() as patch:
            patch.setattr(database, "PATIENCE_SECONDS", 0.3)
            [outcome] = await asyncio.gather(committed(state.id, frozen), return_exceptions=True)
        thawed.set()
        assert outcome.code == "unavailable"
        await writer.play(state.id, "blue", incoming.Propose(1))  # waits for the frozen one's lock

    asyncio.run(story())
    assert list(models.Match.objects.values_list("version", "kind")) == [(2, "friend")]
