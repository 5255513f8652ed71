"""The job that keeps game time, and ends the rounds whose time has run out."""

import asyncio
import logging
import time

from games import runtime
from games.play import writer
from games.storage import game_time, leases
from games.storage.database import in_database
from scoring.refusal import Refusal

POLL_SECONDS = 0.2  # one to start game time, the grace, and one more: under a second in all
RETRY_SECONDS = 0.8  # after the database has failed, on top of that
BATCH = 100  # so that game time is kept between batches
POSTPONE_SECONDS = 30

logger = logging.getLogger(__name__)

_postponed = runtime.per_process(dict[str, float])  # matches that failed, until when


async def enforce() -> None:
    """Every process does this, for the matches whose lease it gets."""
    try:
        while overdue := await in_database(_overdue):
            await asyncio.gather(*map(_end_rounds, overdue))
            if len(overdue) < BATCH:
                return
    except Refusal:
        await asyncio.sleep(RETRY_SECONDS)


def _overdue() -> list[str]:
    if not game_time.keep():
        return []
    postponed = _postponed()
    for match_id in [each for each, until in postponed.items() if until < time.monotonic()]:
        del postponed[match_id]
    due = leases.available().filter(rounds__deadline__lte=game_time.now())
    most = BATCH + 2 * len(postponed)  # a match may have two rounds open
    ids = due.order_by("rounds__deadline").values_list("id", flat=True)[:most]
    return leases.take([match_id for match_id in ids if match_id not in postponed])


async def _end_rounds(match_id: str) -> None:
    """One match that can't be saved must not hold up the others."""
    try:
        await writer.end_timed_out_rounds(match_id)
    except Exception as error:
        if isinstance(error, Refusal) and error.code == "unavailable":
            _postponed()[match_id] = time.monotonic() + RETRY_SECONDS
        else:
            logger.exception("Match %s: its round could not be ended on time", match_id)
            _postponed()[match_id] = time.monotonic() + POSTPONE_SECONDS
