"""Who has a page of the site in sight, for their friends' home pages.

It is kept in the database, so that one query answers for any number of friends and processes.
It is written in batches, so no socket waits.
"""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from games import runtime
from games.models import Presence
from games.realtime import home_news
from games.storage import store
from games.storage.database import in_database

STORE_SECONDS = 1
RENEW_SECONDS = 60
LASTS_SECONDS = 90


class _Here:
    def __init__(self) -> None:
        self.sockets: dict[object, str] = {}  # each with its digest
        self.a_moment_ago: set[str] = set()
        self.stored: set[str] = set()
        self.renewed_at = 0.0


_here = runtime.per_process(_Here)


def note(socket: object, digest: str, in_sight: bool) -> None:
    if in_sight:
        _here().sockets[socket] = digest
    else:
        leave(socket)


def leave(socket: object) -> None:
    _here().sockets.pop(socket, None)


def among(digests: Collection[str]) -> set[str]:
    here = Presence.objects.filter(digest__in=digests, until__gt=runtime.world().now())
    return set(here.values_list("digest", flat=True))


async def store_changes() -> None:
    """A job. Leaving counts only on the second run, so that going to another page is none."""
    here, now = _here(), runtime.world().now()
    in_sight = set(here.sockets.values())
    staying, here.a_moment_ago = in_sight | (here.a_moment_ago & here.stored), in_sight
    came, left = staying - here.stored, here.stored - staying
    renewing = bool(staying) and abs(now - here.renewed_at) > RENEW_SECONDS
    if came or left or renewing:
        await in_database(_store, came, left, now, renewing)
        here.stored, here.renewed_at = staying, now if renewing else here.renewed_at
        home_news.note_players(came | left)


@transaction.atomic
def _store(came: set[str], left: set[str], now: float, renewing: bool) -> None:
    process = runtime.process_name()
    own, until = Presence.objects.filter(process=process), now + LASTS_SECONDS
    for digests in store.in_batches(list(left)):
        own.filter(digest__in=digests).delete()
    rows = [Presence(digest=digest, process=process, until=until) for digest in came]
    Presence.objects.bulk_create(rows, ignore_conflicts=True)
    if renewing:
        own.update(until=until)
        remove_old()


def remove_old(**_: Any) -> None:
    """Those of processes that have ended. One that was only held up renews its own."""
    Presence.objects.filter(until__lt=runtime.world().now() - 3600).delete()
