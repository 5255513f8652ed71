"""Closing a challenge, by its author's wish or by the calendar.

Closing is stored before anyone is told of it. So a clock that is set back opens nothing again.
"""

import asyncio
import contextlib

from challenges.lookup import SEAT
from challenges.models import Attempt, Challenge, Group, State
from games import runtime
from games.models import bump_versions
from games.play import writer
from games.protocol import incoming
from games.realtime import rooms, topics
from games.storage import store
from games.storage.database import in_database, timely_transaction
from scoring.refusal import Refusal

JOB_SECONDS = 2
ENDED_AT_ONCE = 10  # attempts in one commit, so that other matches' moves never wait long


async def close(challenge: Challenge) -> None:
    await in_database(timely_transaction()(begin), challenge)
    await runtime.shielded(finish(challenge.id))


def begin(challenge: Challenge) -> None:
    """From here on the code is public, and nothing scores."""
    Group.objects.filter(challenges=challenge).touch()
    Challenge.objects.filter(id=challenge.id, state=State.OPEN).update(state=State.CLOSING)


async def finish_all() -> None:
    """A job: close what is overdue, and finish what a process that died had begun."""

    def begun() -> list[str]:
        Challenge.objects.close_overdue()
        return list(Challenge.objects.filter(state=State.CLOSING).values_list("id", flat=True))

    for challenge_id in await in_database(begun):
        await finish(challenge_id)


async def finish(challenge_id: str) -> None:
    """End the open attempts, and send the code to the pages of those that had ended."""
    topics.notify(challenge_id)
    still_open = Attempt.objects.filter(challenge=challenge_id, seconds=None)
    match_ids = await in_database(lambda: list(still_open.values_list("match", flat=True)))
    for batch in store.in_batches(match_ids, ENDED_AT_ONCE):
        await asyncio.gather(*map(_call_off, batch))
    if await in_database(still_open.exists):
        return
    for match_id in await in_database(_mark_closed, challenge_id):
        if match_id in rooms.occupied():  # another process's sockets wait for its sweep
            await rooms.publish_here(await in_database(store.load, match_id))


async def _call_off(match_id: str) -> None:
    with contextlib.suppress(Refusal):  # it has just ended, or the job will try again
        await writer.play(match_id, SEAT, incoming.CallOff())


@timely_transaction()
def _mark_closed(challenge_id: str) -> list[str]:
    """Returns the attempts that had ended before. Each gets a new version, since its view has
    changed, and a socket sends no view twice."""
    Group.objects.filter(challenges=challenge_id).touch()
    if not Challenge.objects.filter(id=challenge_id, state=State.CLOSING).update(
        state=State.CLOSED
    ):
        return []
    ended = Attempt.objects.filter(challenge=challenge_id, counts=True)
    match_ids = list(ended.values_list("match", flat=True))
    bump_versions(views=match_ids)
    return match_ids
