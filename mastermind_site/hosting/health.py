"""Whether this process can carry play just now, as /healthz reports it."""

import asyncio
import logging
import time

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import runtime
from games.realtime.peers import peers
from games.storage.database import damage_seen, in_database, unavailable
from mastermind_site.database import failures, integrity

PAUSE_SECONDS = 0.2  # between checks, since each is a commit and anyone may ask

logger = logging.getLogger(__name__)


class _Checks:
    def __init__(self) -> None:
        self.latest: asyncio.Task[None] | None = None
        self.ended_at = 0.0
        self.complaint = ""


_checks = runtime.per_process(_Checks)


async def check() -> None:
    """Raise `unavailable` unless all is well. Those who ask together share one check."""
    checks = _checks()
    if checks.latest is None or checks.latest.done():
        checks.latest = runtime.spawn(_check(checks))
    await asyncio.shield(checks.latest)


async def _check(checks: _Checks) -> None:
    await asyncio.sleep(checks.ended_at + PAUSE_SECONDS - time.monotonic())
    try:
        await in_database(_check_database)
        checks.complaint = ""
        await peers().check()
    except integrity.BadDatabase as fault:
        if str(fault) != checks.complaint:
            checks.complaint = str(fault)
            logger.error("%s", fault)
        raise unavailable() from None
    finally:
        checks.ended_at = time.monotonic()


def _check_database() -> None:
    if damage_seen():
        raise integrity.BadDatabase(
            "The database is damaged. "
            f"Stop the server, and restore a backup with {failures.how_to_restore()}."
        )
    integrity.let_go_of_replaced_file()
    integrity.require_this_version()
    integrity.prove_write()


async def watch_file() -> None:
    """A job, so that moves aren't confirmed into a deleted file until somebody asks /healthz."""
    if integrity.is_file_replaced():
        await in_database(integrity.let_go_of_replaced_file)


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    await check()
    return HttpResponse("ok\n", content_type="text/plain")
