"""Keeping a server without Redis apart from every other one on its PostgreSQL database.

Each process renews a row. A lock would need a session, which PgBouncer doesn't keep.
"""

import logging
import secrets
import signal
import sys
import time
from contextlib import ExitStack, closing, suppress
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from games.storage.database import in_database
from mastermind_site.hosting.models import ServerProcess

RENEW_SECONDS = 1
LASTS_SECONDS = 4
RETRY_SECONDS = 0.2
TAKING = 0x4D4D_0002  # an advisory lock
NEEDS_CLUSTER = "Several processes need both DATABASE_URL and REDIS_URL."
REFUSAL = f"Another server is using this database. {NEEDS_CLUSTER}"

logger = logging.getLogger(__name__)


class _Lease:
    def __init__(self) -> None:
        self.name, self.alone = secrets.token_hex(8), not settings.REDIS_URL
        self.lost = self.released = False

    def renew(self) -> bool:
        """False if a rival has come, as one may during an outage of the database."""
        if _running().filter(name=self.name).update(seen_at=Now()):
            return True
        if self.released:  # a renewal may still be on its thread when the server stops
            return True
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [TAKING])
            ServerProcess.objects.exclude(name__in=_running()).delete()
            # Every row that is left counts, even one that has run out since.
            others = ServerProcess.objects.exclude(name=self.name)
            if (others if self.alone else others.filter(alone=True)).exists():
                return False
            ServerProcess.objects.create(name=self.name, alone=self.alone, seen_at=Now())
        return True

    def release(self) -> None:
        self.released = True
        _held.remove(self)
        with suppress(Error), closing(connection):  # if the database is down, it runs out
            ServerProcess.objects.filter(name=self.name).delete()
        if self.lost:
            sys.exit(1)


_held: list[_Lease] = []  # it outlives the runtime


def _running() -> QuerySet[ServerProcess]:
    """A time far ahead is from before the clock was set back."""
    lasts = timedelta(seconds=LASTS_SECONDS)
    return ServerProcess.objects.filter(seen_at__range=(Now() - lasts, Now() + lasts))


def is_possible() -> bool:
    """It isn't before the first migration."""
    return ServerProcess._meta.db_table in connection.introspection.table_names()


def hold(held: ExitStack) -> None:
    """It waits out the lease of a rival, which may have been killed a moment ago."""
    lease, until = _Lease(), time.monotonic() + LASTS_SECONDS + RETRY_SECONDS
    while not lease.renew():
        if time.monotonic() > until:
            raise ImproperlyConfigured(REFUSAL)
        time.sleep(RETRY_SECONDS)
    _held.append(lease)
    held.callback(lease.release)


async def keep() -> None:
    """A job."""
    for lease in _held:
        if not (lease.lost or await in_database(lease.renew)):
            logger.error("Stopping. %s", REFUSAL)
            lease.lost = True
            signal.raise_signal(signal.SIGTERM)
