"""For a command that writes much beside a running server."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

LEAST_PAUSE_SECONDS = 0.03


@contextmanager
def paced_transaction() -> Iterator[None]:
    """A transaction, and then a pause as long as it was. SQLite queues no writers: one that waits
    only tries again, ever more rarely, and would never get in between two transactions."""
    with transaction.atomic():
        started_at = time.monotonic()
        yield
    time.sleep(max(LEAST_PAUSE_SECONDS, time.monotonic() - started_at))
