"""The time that game clocks run on. It passes only while some server can write to the database.

One row holds its reading and when that was taken, and the servers renew it once a second. A longer
silence was an outage, and doesn't count. So an outage moves no deadline, however many there are.
"""

import time
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import connection

from games import models, runtime
from games.match.world import World
from games.storage import steady_time
from scoring import clock

BEAT_SECONDS = 1
OUTAGE_SECONDS = 2.5  # a silence longer than this
RECONNECT_SECONDS = 2  # that clocks go on standing after an outage
SET_BACK_SECONDS = 60  # a clock set back by less while no server ran makes them stand for so long
FRESH_SECONDS = 0.6  # for which a process trusts its copy of the row

# In plain SQL, since every process asks five times a second. Each subquery reads one index entry.
_LOOK = f"""
    SELECT reading, taken_at,
        (SELECT MIN(deadline) FROM games_round WHERE deadline IS NOT NULL),
        (SELECT MAX(clock_since) FROM games_round WHERE clock_since IS NOT NULL),
        (SELECT taken_at - reading FROM games_gametime WHERE id = {steady_time.ROW})
    FROM (SELECT 1 AS id) AS one LEFT JOIN games_gametime USING (id)
"""


class Beat(NamedTuple):
    reading: float = 0
    taken_at: float | None = None  # in steady time; None while nothing needs timing

    def at(self, now: float) -> float:
        passed = 0 if self.taken_at is None else now - self.taken_at
        return self.reading + (passed if 0 < passed <= OUTAGE_SECONDS else 0)

    def renewed(self, now: float, needed: bool) -> "Beat":
        """What the row should hold now. An idle server writes nothing."""
        if not needed:
            return Beat(self.at(now))
        if self.taken_at is None or now < self.taken_at - SET_BACK_SECONDS:
            return Beat(self.reading, now)
        if now > self.taken_at + OUTAGE_SECONDS:
            return Beat(self.reading, now + RECONNECT_SECONDS)
        return Beat(self.at(now), now) if now >= self.taken_at + BEAT_SECONDS else self


@dataclass
class _Copy:
    beat: Beat = Beat()  # noqa: RUF009 (it is immutable)
    read_at: float = float("-inf")


_copy = runtime.per_process(_Copy)


def now() -> float:
    """From memory, for a view. Loading or changing a timed match has made it fresh."""
    return _copy().beat.at(steady_time.now())


def fresh() -> float:
    """For a database thread."""
    if time.monotonic() - _copy().read_at > FRESH_SECONDS:
        _look()
    return now()


def world() -> World:
    """For a database thread: the runtime's world, with game time and steady time."""
    return replace(runtime.world(), game_time=fresh, steady_time=steady_time.fresh)


def keep() -> bool:
    """Renew the row if it is time to. Returns whether any deadline has passed."""
    beat, first_deadline, last_move, stepped = _look()
    if stepped:
        steady_time.store_step()
    moment = steady_time.now()
    # No clock runs, and no claim waits, for longer than the longest clock.
    recent = last_move is not None and beat.at(moment) <= last_move + clock.LONGEST + BEAT_SECONDS
    if (renewed := beat.renewed(moment, recent)) != beat:
        if beat == Beat():
            models.GameTime.objects.get_or_create(id=1)
        # Of the processes that renew it at once, one succeeds.
        models.GameTime.objects.filter(id=1, **beat._asdict()).update(**renewed._asdict())
        _, first_deadline, *_ = _look()
    return first_deadline is not None and first_deadline <= now()


def _look() -> tuple[Beat, float | None, float | None, bool]:
    asked_at = time.monotonic()
    with connection.cursor() as cursor:
        cursor.execute(_LOOK)
        reading, taken_at, first_deadline, last_move, lead = cursor.fetchone()
    copy, beat = _copy(), Beat(reading or 0, taken_at)
    copy.beat, copy.read_at = beat, asked_at
    return beat, first_deadline, last_move, steady_time.follow(lead or 0)
