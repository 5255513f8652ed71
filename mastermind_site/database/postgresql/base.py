"""Django's PostgreSQL backend, with timeouts for each transaction, and with a pool that tells a
busy database from one that is down."""

import threading
import time
from typing import Any

from django.conf import settings
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

from games.storage.database import on_database_thread
from mastermind_site.database.postgresql import PooledConnection, begin_with
from mastermind_site.environment import POOL_SECONDS, POOL_SIZE

# The rest are kept for the database threads, so that no move waits for a slow page.
_for_requests = threading.Semaphore(POOL_SIZE - settings.DATABASE_THREADS)


class DatabaseWrapper(base.DatabaseWrapper):
    timeouts: dict[str, str] | None = None  # in place of the connection's own
    _has_place = False

    def _start_transaction_under_autocommit(self) -> None:
        """Django's hook for a backend with a BEGIN of its own. The timeouts are set again, in the
        same round trip, since a pooler may give this transaction another session."""
        with self.wrap_database_errors:
            own = getattr(self.connection, "timeouts", {})  # one outside the pool has none
            self.connection.execute(begin_with(self.timeouts or own))

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Wait for as long as others get working connections."""
        try:
            while True:
                asked_at = time.monotonic()
                try:
                    self._take_place()
                    found = super().get_new_connection(conn_params)
                except PoolTimeout:
                    if PooledConnection.worked_at < asked_at:
                        raise
                else:
                    PooledConnection.worked_at = time.monotonic()  # the pool has just tried it
                    return found
        except BaseException:
            self._leave_place()
            raise

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._leave_place()

    def _take_place(self) -> None:
        if not (self._has_place or on_database_thread()):
            self._has_place = _for_requests.acquire(timeout=POOL_SECONDS)
            if not self._has_place:
                raise PoolTimeout(f"no connection came free in {POOL_SECONDS} seconds")

    def _leave_place(self) -> None:
        if self._has_place:
            self._has_place = False
            _for_requests.release()
