import asyncio
from contextlib import suppress

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from games import models
from games.play import writer
from games.protocol import incoming
from games.signals import match_changed, match_saved
from games.storage import store
from scoring.refusal import Refusal
from tests.factories import new_match

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]


async def created(opponent="friend"):
    return (await writer.create(new_match(opponent), "secret")).id


def note(old, new):
    """Stands for another app's own table."""
    assert connection.in_atomic_block
    models.Message.objects.create(match_id=new.id, number=new.version, seat="blue", text="noted")


def test_every_apps_receivers_see_each_change_and_a_resend_is_not_written_twice(receive):
    written, first, second = [], [], []
    receive(match_saved, note)
    receive(match_saved, lambda old, new: written.append((old and old.version, new.version)))
    receive(match_changed, lambda state: first.append((state.is_rematch, state.version)))
    receive(match_changed, lambda state: second.append(state))
    before = list(match_changed.receivers)
    apps.get_app_config("games").ready()
    assert match_changed.receivers == before

    async def story():
        match_id = await created("solo")
        for move in (incoming.GiveUp(1), incoming.GiveUp(1), incoming.Rematch()):
            await writer.play(match_id, "blue", move)

    asyncio.run(story())
    assert written == [(None, 1), (1, 2), (None, 1), (2, 3)]
    assert models.Message.objects.count() == 4
    assert first == [(False, 1), (False, 2), (False, 2), (False, 3), (True, 1)]
    assert len(second) == 5


@pytest.mark.sql
@pytest.mark.parametrize("error", [Refusal("not_allowed", "Not now."), ZeroDivisionError()])
def test_a_receiver_that_raises_undoes_its_change_and_no_other_in_the_group(receive, error):
    async def story():
        ids = [await created() for _ in range(3)]
        for match_id in ids:  # so that the cached states are tried first
            await writer.play(match_id, "blue", incoming.Propose(1))

        def refuse_the_second(old, new):
            if new.id == ids[1]:
                raise error

        receive(match_saved, note)
        receive(match_saved, refuse_the_second)
        moves = (writer.play(match_id, "blue", incoming.Propose(2)) for match_id in ids)
        return ids, await asyncio.gather(*moves, return_exceptions=True)

    ids, outcomes = asyncio.run(story())
    assert outcomes[1] is error
    assert [store.load(match_id).version for match_id in ids] == [3, 2, 3]
    assert sorted(models.Message.objects.values_list("match", flat=True)) == sorted(ids[::2])


def two_moves_in_one_commit(receive, on_the_last):
    async def story():
        ids = sorted([await created(), await created()])
        receive(match_saved, lambda old, new: new.id == ids[1] and on_the_last(old, new))
        moves = (writer.play(match_id, "blue", incoming.Propose(1)) for match_id in ids)
        return await asyncio.gather(*moves, return_exceptions=True)

    return asyncio.run(story()), [match.version for match in models.Match.objects.order_by("id")]


@pytest.mark.sql
def test_a_receiver_that_swallows_a_database_error_confirms_no_move_that_was_rolled_back(receive):
    def note_once(old, new):
        note(old, new)
        with suppress(IntegrityError):
            note(old, new)

    (first, second), versions = two_moves_in_one_commit(receive, note_once)
    assert (first.version, second.code, versions) == (2, "unavailable", [2, 1])


def test_a_callback_that_fails_after_the_commit_leaves_the_moves_confirmed(receive, caplog):
    outcomes, versions = two_moves_in_one_commit(
        receive, lambda old, new: transaction.on_commit(lambda: 1 / 0)
    )
    assert [state.version for state in outcomes] == versions == [2, 2]
    assert "ZeroDivisionError" in caplog.text


def test_a_receiver_can_refuse_a_new_match(receive):
    def refuse(old, new):
        raise Refusal("not_allowed", "Not now.")

    receive(match_saved, refuse)
    with pytest.raises(Refusal, match="Not now"):
        asyncio.run(created())
    assert not models.Match.objects.exists()


def test_a_receiver_that_fails_afterwards_is_logged_and_stops_nothing(receive, caplog):
    seen = []
    receive(match_changed, lambda state: 1 / 0)
    receive(match_changed, lambda state: seen.append(state))
    match_id = asyncio.run(created())
    assert [state.id for state in seen] == [match_id]
    assert "ZeroDivisionError" in caplog.text
