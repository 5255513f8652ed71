"""Django cancels a request whose client has gone. What it began must end well all the same."""

import asyncio
import gc

import pytest

from games import models
from games.play import forgetting, writer
from tests.factories import new_match

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]


async def invitation():
    return await writer.create(new_match(), "secret")


async def hang_up_on(work):
    request = asyncio.create_task(work)
    await asyncio.sleep(0)  # it begins
    request.cancel()
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others)


def test_a_guest_is_seated_and_a_late_one_logs_nothing(caplog):
    async def story():
        state = await invitation()
        for name in ("Bo", "Cy"):
            await hang_up_on(writer.join(state.id, name, name))

    asyncio.run(story())
    gc.collect()  # asyncio reports an unread exception when it frees the task
    assert set(models.Seat.objects.values_list("name", flat=True)) == {"Ada", "Bo"}
    assert "ERROR" not in caplog.text


def test_forgetting_goes_through_every_match():
    async def story():
        await hang_up_on(forgetting.forget([((await invitation()).id, "blue") for _ in range(3)]))

    asyncio.run(story())
    assert list(models.Seat.objects.values_list("name", flat=True)) == [""] * 3
