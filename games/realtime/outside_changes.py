"""How a running server hears that one of the host's commands has changed the database.

A command raises a count, which each process reads. So it needs no way to reach the processes.
"""

from dataclasses import dataclass

from django.db.models import F

from games import runtime, signals
from games.models import OutsideChanges
from games.realtime import rooms, topics
from games.storage import sql
from games.storage.database import in_database

POLL_SECONDS = 0.4


@dataclass
class _Seen:
    count: int = 0


_seen = runtime.per_process(_Seen)


def announce() -> None:
    """For a command, once its change is committed."""
    OutsideChanges.objects.get_or_create(id=1)
    OutsideChanges.objects.update(count=F("count") + 1)


async def follow() -> None:
    """A job."""
    count = await in_database(sql.outside_changes)
    if count != _seen().count:
        await rooms.sweep()
        signals.changed_outside.send(None)
        topics.notify_all_here()
        _seen().count = count
