"""What a running server does unasked."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from django.db import connection

from games import background, computer, rooms, store, thinking
from games.database import in_database
from games.peers import peers
from scoring.refusal import Refusal

RESUME_SECONDS = 5
SWEEP_SECONDS = 3
SWEEP_BATCH = 500


def start() -> None:
    background.spawn(peers().keep_in_touch())
    background.spawn(_every(RESUME_SECONDS, computer.resume))
    if connection.vendor != "sqlite":  # with SQLite this process makes every change itself
        background.spawn(_every(SWEEP_SECONDS, _sweep))


async def stop() -> None:
    await background.stop_all()
    thinking.for_play.close()
    thinking.for_reviews.close()


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        with contextlib.suppress(Refusal):
            await chore()
        await asyncio.sleep(seconds)


async def _sweep() -> None:
    """Deliver what was committed but never published: Redis was down, or its process died."""
    ids = list(rooms.occupied())
    for start in range(0, len(ids), SWEEP_BATCH):
        for match_id, *versions in await in_database(
            store.versions, ids[start : start + SWEEP_BATCH]
        ):
            room = rooms.occupied().get(match_id)
            for listener in tuple(room.listeners if room else ()):
                if listener.is_behind(*versions):
                    await listener.catch_up()
