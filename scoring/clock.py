"""The time of one round. `timing` starts and stops it."""

from dataclasses import dataclass

SHORTEST, LONGEST = 5, 3600  # seconds for a code
GRACE = 0.5  # seconds after zero in which a row that was on its way still counts


@dataclass(frozen=True, slots=True)
class Clock:
    used: float = 0  # seconds charged before `since`
    since: float | None = None  # when the move that the round waits for became due, if it is timed

    def waited(self, now: float) -> float:
        return 0 if self.since is None else max(0, now - self.since)
