"""Time and chance. Whatever needs them is given a `World`, so a test can fix both."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from scoring.pegs import SYSTEM_CHANCE


def _system_time() -> float:
    return round(time.time(), 6)  # as fine as a database keeps it


@dataclass(frozen=True, slots=True)
class World:
    now: Callable[[], float] = _system_time  # seconds since 1970
    chance: Random = SYSTEM_CHANCE  # for coins, codes and match ids; never for a token
    game_time: Callable[[], float] | None = None  # what game clocks run on, if not on `now`

    def game_now(self) -> float:
        return (self.game_time or self.now)()


REAL = World()
