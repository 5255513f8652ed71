import asyncio
from contextlib import suppress

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from games import models, runtime
from games.match import moves
from games.play import hooks, writer
from games.protocol import incoming
from games.storage import store
from scoring.refusal import Refusal
from scoring.rules import Rules

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]


@pytest.fixture(autouse=True)
def _own_hooks(monkeypatch):
    for name in ("in_transaction", "after_change"):
        monkeypatch.setattr(hooks, name, list(getattr(hooks, name)))


async def new_match(opponent="friend"):
    state = moves.new_match("Ada", "blue", Rules(), opponent, runtime.world())
    return (await writer.create(state, "secret")).id


def note(old, new):
    """Stands for another app's own table."""
    assert connection.in_atomic_block
    models.Message.objects.create(match_id=new.id, number=new.version, seat="blue", text="noted")


def test_every_apps_hooks_see_each_change_and_a_resend_is_not_written_twice():
    written, first, second = [], [], []
    hooks.add_in_transaction(note)
    hooks.add_in_transaction(lambda old, new: written.append((old and old.version, new.version)))
    hooks.add_after_change(lambda state: first.append((state.is_rematch, state.version)))
    hooks.add_after_change(second.append)
    before = list(hooks.after_change)
    apps.get_app_config("games").ready()
    assert hooks.after_change == before

    async def story():
        match_id = await new_match("solo")
        for move in (incoming.GiveUp(1), incoming.GiveUp(1), incoming.Rematch()):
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
            await writer.play(match_id, "blue", incoming.Propose(1))

        def refuse_the_second(old, new):
            if new.id == ids[1]:
                raise error

        hooks.add_in_transaction(note)
        hooks.add_in_transaction(refuse_the_second)
        moves = (writer.play(match_id, "blue", incoming.Propose(2)) for match_id in ids)
        return ids, await asyncio.gather(*moves, return_exceptions=True)

    ids, outcomes = asyncio.run(story())
    assert outcomes[1] is error
    assert [store.load(match_id).version for match_id in ids] == [3, 2, 3]
    assert sorted(models.Message.objects.values_list("match", flat=True)) == sorted(ids[::2])


def two_moves_in_one_commit(hook_of_the_last):
    async def story():
        ids = sorted([await new_match(), await new_match()])
        hooks.add_in_transaction(lambda old, new: new.id == ids[1] and hook_of_the_last(old, new))
        moves = (writer.play(match_id, "blue", incoming.Propose(1)) for match_id in ids)
        return await asyncio.gather(*moves, return_exceptions=True)

    return asyncio.run(story()), [match.version for match in models.Match.objects.order_by("id")]


def test_a_hook_that_swallows_a_database_error_confirms_no_move_that_was_rolled_back():
    def note_once(old, new):
        note(old, new)
        with suppress(IntegrityError):
            note(old, new)

    (first, second), versions = two_moves_in_one_commit(note_once)
    assert (first.version, second.code, versions) == (2, "unavailable", [2, 1])


def test_a_callback_that_fails_after_the_commit_leaves_the_moves_confirmed(caplog):
    outcomes, versions = two_moves_in_one_commit(lambda *_: transaction.on_commit(lambda: 1 / 0))
    assert [state.version for state in outcomes] == versions == [2, 2]
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("add", [hooks.add_in_transaction, hooks.add_after_change])
def test_an_async_hook_is_refused(add):
    with pytest.raises(TypeError, match="new_match is async"):
        add(new_match)


def test_a_hook_can_refuse_a_new_match():
    def refuse(old, new):
        raise Refusal("not_allowed", "Not now.")

    hooks.add_in_transaction(refuse)
    with pytest.raises(Refusal, match="Not now"):
        asyncio.run(new_match())
    assert not models.Match.objects.exists()


def test_a_hook_that_fails_afterwards_is_logged_and_stops_nothing(caplog):
    seen = []
    hooks.add_after_change(lambda state: 1 / 0)
    hooks.add_after_change(seen.append)
    match_id = asyncio.run(new_match())
    assert [state.id for state in seen] == [match_id]
    assert "ZeroDivisionError" in caplog.text
