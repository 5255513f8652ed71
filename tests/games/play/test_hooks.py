import asyncio

import pytest
from django.apps import apps
from django.db import connection

from games import models, protocol, runtime
from games.match import commands
from games.play import hooks, writer
from games.storage import store
from scoring.refusal import Refusal
from scoring.rules import Rules

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]


@pytest.fixture(autouse=True)
def _own_hooks(monkeypatch):
    for name in ("in_transaction", "after_change"):
        monkeypatch.setattr(hooks, name, list(getattr(hooks, name)))


async def new_match(opponent="friend"):
    table = commands.new_table("Ada", "blue", Rules(), opponent, runtime.world())
    return (await writer.create(table, "secret")).id


def note(old, new):
    """Stands for another app's own table."""
    assert connection.in_atomic_block
    models.Message.objects.create(match_id=new.id, number=new.version, seat="blue", text="noted")


def test_every_apps_hooks_see_each_change_and_a_resend_is_not_written_twice():
    written, first, second = [], [], []
    hooks.add_in_transaction(note)
    hooks.add_in_transaction(lambda old, new: written.append((old and old.version, new.version)))
    hooks.add_after_change(lambda table: first.append((table.is_rematch, table.version)))
    hooks.add_after_change(second.append)
    before = list(hooks.after_change)
    apps.get_app_config("games").ready()
    assert hooks.after_change == before

    async def story():
        match_id = await new_match("solo")
        for move in (protocol.GiveUp(1), protocol.GiveUp(1), protocol.Rematch()):
            await writer.play(match_id, "blue", move)

    asyncio.run(story())
    assert written == [(None, 1), (1, 2), (None, 1), (2, 3)]
    assert models.Message.objects.count() == 4
    assert first == [(False, 1), (False, 2), (False, 2), (False, 3), (True, 1)]
    assert len(second) == 5


@pytest.mark.parametrize("error", [Refusal("not_allowed", "Not now."), ZeroDivisionError()])
def test_a_hook_that_raises_undoes_its_change_and_no_other_in_the_group(error):
    async def story():
        ids = [await new_match() for _ in range(3)]
        for match_id in ids:  # so that the cached tables are tried first
            await writer.play(match_id, "blue", protocol.Propose(1))

        def refuse_the_second(old, new):
            if new.id == ids[1]:
                raise error

        hooks.add_in_transaction(note)
        hooks.add_in_transaction(refuse_the_second)
        moves = (writer.play(match_id, "blue", protocol.Propose(2)) for match_id in ids)
        return ids, await asyncio.gather(*moves, return_exceptions=True)

    ids, outcomes = asyncio.run(story())
    assert outcomes[1] is error
    assert [store.load(match_id).version for match_id in ids] == [3, 2, 3]
    assert sorted(models.Message.objects.values_list("match", flat=True)) == sorted(ids[::2])


def test_a_hook_can_refuse_a_new_match():
    def refuse(old, new):
        raise Refusal("not_allowed", "Not now.")

    hooks.add_in_transaction(refuse)
    with pytest.raises(Refusal, match="Not now"):
        asyncio.run(new_match())
    assert not models.Match.objects.exists()


def test_a_hook_that_fails_afterwards_is_logged_and_stops_nothing(caplog):
    seen = []
    hooks.add_after_change(lambda table: 1 / 0)
    hooks.add_after_change(seen.append)
    match_id = asyncio.run(new_match())
    assert [table.id for table in seen] == [match_id]
    assert "ZeroDivisionError" in caplog.text
