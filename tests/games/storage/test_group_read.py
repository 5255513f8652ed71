import asyncio
import threading

import pytest
from django.db import OperationalError

from games import models
from games.storage import group_read, sql, store
from games.storage.database import in_database
from games.storage.group_read import stored_versions
from tests.factories import new_match

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]


def stored(count):
    return [store.insert(new_match()).id for _ in range(count)]


def answers(*match_ids):
    async def ask():
        return await asyncio.gather(*map(stored_versions, match_ids), return_exceptions=True)

    return asyncio.run(ask())


def test_questions_that_come_together_share_a_query(monkeypatch):
    first, second = stored(2)
    models.Match.objects.filter(id=second).update(version=7, chat_version=3)
    queries, read = [], sql.versions
    monkeypatch.setattr(sql, "versions", lambda ids: queries.append(ids) or read(ids))
    *found, missing = answers(first, second, first, "noSuchMatch1")
    assert (found, missing.code) == ([(1, 0), (7, 3), (1, 0)], "not_found")
    assert len(queries) == 1


def test_questions_gather_only_once_a_second_match_has_asked(monkeypatch):
    first, second = stored(2)
    monkeypatch.setattr(group_read, "GATHER_SECONDS", 3600)

    async def story():
        async with asyncio.timeout(30):
            for match_id in (first, first, second):
                await stored_versions(match_id)
        late = asyncio.create_task(stored_versions(first))
        for _ in range(3):  # as many trips as would have answered it
            await in_database(store.versions, [first])
        return late.done()

    assert not asyncio.run(story())


def test_a_group_may_be_larger_than_one_query():
    [last] = stored(1)
    assert answers(*(f"{n:012}" for n in range(2 * store.IDS_AT_ONCE)), last)[-1] == (1, 0)


def test_a_question_never_gets_an_answer_that_was_read_before_it(monkeypatch):
    [match_id] = stored(1)
    has_read, asked_again, read = threading.Event(), threading.Event(), sql.versions

    def overtaken(ids):
        rows = read(ids)
        models.Match.objects.update(version=2)
        has_read.set()
        asked_again.wait()
        return rows

    async def story():
        first, dropped = (asyncio.create_task(stored_versions(match_id)) for _ in range(2))
        await asyncio.to_thread(has_read.wait)
        dropped.cancel()  # its socket has closed
        asyncio.get_running_loop().call_soon(asked_again.set)
        return await stored_versions(match_id), await first

    monkeypatch.setattr(sql, "versions", overtaken)
    assert asyncio.run(story()) == ((2, 0), (1, 0))


def test_a_failing_database_is_not_taken_for_a_missing_match(monkeypatch):
    def failing(ids):
        raise OperationalError("disk I/O error")

    match_ids = stored(2)
    monkeypatch.setattr(sql, "versions", failing)
    assert [answer.code for answer in answers(*match_ids)] == ["unavailable"] * 2
