"""When each seat's player was last looking. It is written in batches, so no socket waits."""

from django.db import transaction

from games import models, runtime
from games.storage import columns, store
from games.storage.database import in_database
from scoring.seats import SEATS, Seat

STORE_SECONDS = 2

_noted = runtime.per_process(set[tuple[str, Seat]])


def note(match_id: str, seat: Seat | None) -> None:
    if seat:
        _noted().add((match_id, seat))


async def store_noted() -> None:
    """A job. What a failing database doesn't take is dropped: the earlier time then stands."""
    noted = tuple(_noted())
    _noted().clear()
    for seat in SEATS:
        for ids in store.in_batches([match_id for match_id, colour in noted if colour == seat]):
            await in_database(_store, ids, seat)


@transaction.atomic
def _store(match_ids: list[str], seat: Seat) -> None:
    seats = models.Seat.objects.filter(match__in=match_ids, colour=seat)
    free = seats.select_for_update(skip_locked=True, no_key=True)  # so that it can't deadlock
    now = columns.moment(runtime.world().now())
    models.Seat.objects.filter(id__in=free.values("id")).update(seen_at=now)


def is_noted(match_id: str, seat: Seat) -> bool:
    """Whether they were looking so lately that it isn't stored yet."""
    return (match_id, seat) in _noted()


async def of(match_id: str, seat: Seat) -> float | None:
    if is_noted(match_id, seat):
        return runtime.world().now()
    stored = await in_database(models.Seat.objects.filter(match=match_id, colour=seat).first)
    return stored.seen_at.timestamp() if stored and stored.seen_at else None
