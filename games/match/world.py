"""Time and chance. Whatever needs them is given a `World`, so a test can fix both."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random, SystemRandom


def _system_time() -> float:
    return round(time.time(), 6)  # as fine as a database keeps it


def _uptime() -> float:
    """On Linux, `monotonic` stands still while the machine sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.monotonic()


@dataclass(frozen=True, slots=True)
class World:
    now: Callable[[], float]  # seconds since 1970, for dates; this clock may step
    chance: Random  # for coins, codes and match ids; never for a token
    uptime: Callable[[], float] | None = None  # never steps; without it, `now` is trusted not to
    game_time: Callable[[], float] | None = None  # what game clocks run on, if not on `now`
    steady_time: Callable[[], float] | None = None  # what measures waits, if not `now`

    def game_now(self) -> float:
        return (self.game_time or self.now)()

    def steady_now(self) -> float:
        return (self.steady_time or self.now)()


# No number of draws from `SystemRandom` tells what the next will be.
REAL = World(_system_time, SystemRandom(), _uptime)
