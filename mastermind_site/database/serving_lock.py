"""The PostgreSQL advisory lock that keeps a server without Redis apart from every other."""

import logging
import secrets
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from typing import Any

import psycopg
from django.core.exceptions import ImproperlyConfigured

CHECK_SECONDS = 1
# The wait lets a server that has just stopped finish closing its connection.
PATIENCE = "SET lock_timeout = '1s'"

logger = logging.getLogger(__name__)
Session = psycopg.Connection[Any]


class Taken(Exception):
    """Another server holds the lock."""


class ServingLock:
    """It lasts as long as its connection, so a thread takes it again when that is lost."""

    def __init__(self, params: dict[str, Any], key: int, *, shared: bool, refusal: str) -> None:
        self.params, self.key, self.refusal = params, key, refusal
        self.function = "pg_advisory_lock_shared" if shared else "pg_advisory_lock"
        self.own_key = secrets.randbits(63)
        self.released, self.ousted = threading.Event(), threading.Event()

    def hold(self, held: ExitStack) -> None:
        try:
            session = self._take()
        except Taken:
            raise ImproperlyConfigured(self.refusal) from None
        keeper = threading.Thread(target=self._keep, args=[session], name="lock", daemon=True)
        keeper.start()
        held.callback(self._release, keeper)

    def _take(self) -> Session:
        with ExitStack() as unless_taken:
            session = psycopg.connect(**self.params, autocommit=True)
            unless_taken.callback(session.close)
            session.execute(PATIENCE)
            # After a network fault, our own last session may linger with both locks. Then this
            # line fails, so that it isn't taken for another server.
            session.execute("SELECT pg_advisory_lock(%s)", [self.own_key])
            try:
                session.execute(f"SELECT {self.function}(%s)", [self.key])
            except psycopg.errors.LockNotAvailable:
                raise Taken from None
            unless_taken.pop_all()
        return session

    def _keep(self, session: Session) -> None:
        try:
            while not self.released.wait(CHECK_SECONDS):
                with suppress(psycopg.Error):  # while the database is down
                    if not _answers(session):
                        session = self._take()
                        logger.info("Took the database's lock again")
        except Taken:
            logger.error("Stopping, since the database's lock was lost. %s", self.refusal)
            self.ousted.set()
            signal.raise_signal(signal.SIGTERM)
        finally:
            session.close()

    def _release(self, keeper: threading.Thread) -> None:
        self.released.set()
        keeper.join(CHECK_SECONDS)  # it may be stuck on a frozen database
        if self.ousted.is_set():
            sys.exit(1)


def _answers(session: Session) -> bool:
    try:
        session.execute("SELECT 1")
    except psycopg.OperationalError:
        return not session.closed
    return True


def require_own_sessions(params: dict[str, Any]) -> None:
    """A pooler in transaction mode passes sessions around, and their locks and timeouts too."""
    with (
        psycopg.connect(**params, autocommit=True) as one,
        psycopg.connect(**params, autocommit=True) as other,
    ):
        first, second, again = (
            session.execute("SELECT pg_backend_pid()").fetchone() for session in (one, other, one)
        )
    if first == second or first != again:
        raise ImproperlyConfigured(
            "The pooler at DATABASE_URL shares sessions between clients. Put it in session mode."
        )
