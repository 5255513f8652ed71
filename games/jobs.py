"""The background jobs of this app. The runtime runs them in every process."""

from django.db import connection

from games import runtime
from games.computer import opponent
from games.delivery import last_seen, rooms
from games.delivery.peers import peers
from games.play import deadlines
from games.storage import erasure, store
from games.storage.database import in_database

RECONNECT_SECONDS = 1
RESUME_SECONDS = 5
SWEEP_SECONDS = 3
LAST_SEEN_SECONDS = 2
STILL_HERE_SECONDS = 300
SWEEP_BATCH = store.IDS_AT_ONCE  # one query at a time, so that moves get the threads too


def add_all() -> None:
    runtime.add_job(keep_in_touch, RECONNECT_SECONDS)
    runtime.add_job(opponent.resume, RESUME_SECONDS)
    runtime.add_job(deadlines.enforce, deadlines.POLL_SECONDS)
    runtime.add_job(erasure.finish, erasure.POLL_SECONDS)
    runtime.add_job(sweep, SWEEP_SECONDS)
    runtime.add_job(last_seen.store_noted, LAST_SEEN_SECONDS)
    runtime.add_job(note_who_is_here, STILL_HERE_SECONDS)


async def keep_in_touch() -> None:
    await peers().keep_in_touch()


async def note_who_is_here() -> None:
    """So that "last seen" is about right even if this process ends before they leave."""
    for match_id, room in rooms.occupied().items():
        for seat in room.watching:
            last_seen.note(match_id, seat)


async def sweep() -> None:
    """Deliver what was committed but never published: Redis was down, or its process died."""
    if connection.vendor == "sqlite":  # then this process makes every change itself
        return
    for ids in store.in_batches(list(rooms.occupied()), SWEEP_BATCH):
        for match_id, *versions in await in_database(store.versions, ids):
            room = rooms.occupied().get(match_id)
            for listener in tuple(room.listeners if room else ()):
                if listener.is_behind(*versions):
                    await listener.catch_up()
