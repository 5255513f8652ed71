"""Which process acts for the server in a match: makes the computer's move, or ends a timed round.

A lease only saves work, since the writer lets one of two racing changes win anyway. It runs out
unless it is renewed, so another process takes over from one that was killed. A process that runs
alone takes none.
"""

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from games import runtime
from games.models import Match
from games.storage import steady_time, store

SECONDS = 2.5


def available() -> QuerySet[Match]:
    """The matches that no other process holds. A time far ahead is from before a step of the
    clock."""
    if not settings.REDIS_URL:
        return Match.objects.all()
    now = steady_time.fresh()
    running = Q(leased_until__range=(now, now + 2 * SECONDS))
    return Match.objects.filter(~running | Q(leased_to=runtime.process_name()))


def take(match_ids: list[str]) -> list[str]:
    """Take or renew those that are available, and return them. It skips a match that is being
    changed or taken, so it never waits."""
    if not settings.REDIS_URL:
        return match_ids
    taken: list[str] = []
    for ids in store.in_batches(match_ids):
        with transaction.atomic():
            free = available().filter(id__in=ids).select_for_update(skip_locked=True, no_key=True)
            found = list(free.values_list("id", flat=True))
            Match.objects.filter(id__in=found).update(
                leased_to=runtime.process_name(), leased_until=steady_time.fresh() + SECONDS
            )
        taken += found
    return taken


def give_up(match_id: str) -> None:
    if settings.REDIS_URL:
        Match.objects.filter(id=match_id, leased_to=runtime.process_name()).update(leased_until=0)
