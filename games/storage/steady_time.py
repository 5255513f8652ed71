"""The time that durations are measured in: the system's clock without its steps.

A process counts it by the machine's uptime. When the system's clock steps, the process stores what
both read, so that other processes and later ones count the same. A step while no server runs can't
be told from time that passed.
"""

from collections.abc import Callable
from dataclasses import dataclass

from games import models, runtime

ROW = 2  # of `GameTime`, whose first row is the game clocks'
STEP_SECONDS = 0.25  # a smaller difference is left alone, since two machines never quite agree


@dataclass
class _Anchor:
    """What each clock read when the uptime was zero."""

    steady: float | None = None
    system: float = 0


_anchor = runtime.per_process(_Anchor)


def now() -> float:
    """From memory, for a view."""
    world, origin = runtime.world(), _anchor().steady
    return world.now() if origin is None or not world.uptime else round(origin + world.uptime(), 6)


def fresh() -> float:
    """For a database thread."""
    if runtime.world().uptime and _anchor().steady is None:
        stored = models.GameTime.objects.filter(id=ROW).first()
        follow(stored.taken_at - stored.reading if stored and stored.taken_at else 0)
    return now()


def follow(lead: float) -> bool:
    """Take over the stored lead of the system's clock, unless that clock has stepped here.
    Returns whether it has."""
    world, anchor = runtime.world(), _anchor()
    if not world.uptime:
        return False
    system = _system_origin(world.now, world.uptime)
    if anchor.steady is not None and abs(system - anchor.system) > STEP_SECONDS:
        return True
    if anchor.steady is None or abs(system - lead - anchor.steady) > STEP_SECONDS:
        anchor.system, anchor.steady = system, system - lead
    return False


def store_step() -> None:
    """Outside any transaction, since a rollback would undo what this process takes for stored."""
    world, anchor = runtime.world(), _anchor()
    assert world.uptime
    assert anchor.steady is not None
    system, uptime = _system_origin(world.now, world.uptime), world.uptime()
    readings = {"reading": anchor.steady + uptime, "taken_at": system + uptime}
    models.GameTime.objects.update_or_create(id=ROW, defaults=readings)
    anchor.system = system


def _system_origin(system_time: Callable[[], float], uptime: Callable[[], float]) -> float:
    """The middle of three, since a thread that is held up between two readings would see a step."""
    return sorted(system_time() - uptime() for _ in range(3))[1]
