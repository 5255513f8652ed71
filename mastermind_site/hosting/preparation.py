"""Making the database and the static files ready, safely beside other starting processes."""

import logging
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection
from filelock import FileLock, Timeout

from mastermind_site import environment
from mastermind_site.database import failures, integrity, sqlite_file
from mastermind_site.hosting import atomic_files, serving_lease
from mastermind_site.hosting.static_files import HashedStorage

MIGRATING = 0x4D4D_0001  # a PostgreSQL advisory lock
STAMP = "collected"  # marks the static folder as ours, so that it may be emptied
SERVE_LOCK = "serve.lock"
WINDOWS_SOCKETS = 512  # Daphne waits with select() there, which takes no more

logger = logging.getLogger(__name__)
_prepared = threading.Event()


def prepare(held: ExitStack) -> None:
    """Everything but the static files. `held` gets the locks that keep other servers out."""
    environment.secret_key(settings.DATA_DIR)
    check_redis()
    prepare_database(held)
    _prepared.set()


def require_prepared() -> None:
    """For a server other than `serve`: check all that `prepare` does, and change nothing."""
    if settings.DEBUG or _prepared.is_set():
        return
    no_database = connection.vendor == "sqlite" and not os.path.exists(integrity.sqlite_path())  # noqa: PTH110
    if no_database or _static_files_are_stale():
        raise ImproperlyConfigured(
            f"{settings.DATA_DIR} isn't prepared for this version. "
            "Stop, and run `mastermind prepare`."
        )
    check_redis()
    with _refusing(), closing(connection):
        if connection.vendor == "sqlite":
            _require_whole_file()
        integrity.require_this_version()
        integrity.prove_write()


@contextmanager
def _refusing() -> Iterator[None]:
    """Turn a failure of the database or the disk into one line."""
    try:
        with connection.wrap_database_errors:
            yield
    except integrity.BadDatabase as fault:
        raise ImproperlyConfigured(str(fault)) from None
    except (Error, OSError) as error:
        raise ImproperlyConfigured(failures.explain(error)) from None


def prepare_database(held: ExitStack) -> None:
    """Refuse to run beside another process, unless both use Redis. Migrate, and try a write."""
    with _refusing(), closing(connection):
        if connection.vendor == "sqlite":
            _prepare_sqlite(held)
        else:
            _prepare_postgresql(held)
        integrity.prove_write()


def lock_data_folder(held: ExitStack) -> bool:
    """False if a server has it."""
    try:
        held.enter_context(FileLock(settings.DATA_DIR / SERVE_LOCK, timeout=3))
    except Timeout:
        return False
    return True


def _prepare_sqlite(held: ExitStack) -> None:
    if not lock_data_folder(held):
        raise ImproperlyConfigured(
            f"Another server is using {settings.DATA_DIR}. Stop it, or pick another folder with "
            f"--data-dir. {serving_lease.NEEDS_CLUSTER}"
        )
    atomic_files.clear_abandoned(settings.DATA_DIR)
    _require_whole_file()
    if (settings.STATIC_ROOT / STAMP).exists() and not connection.introspection.table_names():
        logger.warning(
            "%s was in use before, but has no matches now. If they are lost, stop, and run "
            "`mastermind restore FILE` with a backup.",
            settings.DATA_DIR,
        )
    _migrate()


def _require_whole_file() -> None:
    connection.ensure_connection()
    sqlite_file.pin(integrity.sqlite_path())
    integrity.require_whole(connection.connection)


def _prepare_postgresql(held: ExitStack) -> None:
    if is_held := serving_lease.is_possible():  # first, so that a running rival stops this
        serving_lease.hold(held)
    with _migrating_alone():
        _migrate()
    if not is_held:
        serving_lease.hold(held)


@contextmanager
def _migrating_alone() -> Iterator[None]:
    """Another connection holds the lock in an open transaction, which a pooler leaves alone."""
    import psycopg

    from mastermind_site.database.postgresql import NO_TIMEOUTS, begin_with

    backend: Any = connection
    with psycopg.connect(**backend.get_connection_params(), autocommit=True) as own:
        while True:  # waiting in the database would use up a pooler's sessions
            own.execute(begin_with(NO_TIMEOUTS))
            if own.execute("SELECT 1 WHERE pg_try_advisory_xact_lock(%s)", [MIGRATING]).fetchone():
                break
            own.rollback()
            time.sleep(serving_lease.RETRY_SECONDS)
        backend.timeouts = NO_TIMEOUTS
        try:
            yield
        finally:
            backend.timeouts = None


def _migrate() -> None:
    integrity.require_not_newer()
    call_command("migrate", verbosity=0)


def check_redis() -> None:
    if settings.REDIS_URL:
        from mastermind_site.hosting import redis_probe

        redis_probe.require_working()


@contextmanager
def static_files() -> Iterator[None]:
    """Collect them, and keep other starting processes from changing them inside the block."""
    with ExitStack() as held:
        with _refusing():
            held.enter_context(FileLock(settings.DATA_DIR / "static.lock"))
            collect_static()
        yield


def collect_static() -> None:
    """Only if a file has changed or a copy is damaged, since it takes seconds."""
    if isinstance(staticfiles_storage, HashedStorage) and staticfiles_storage.is_current():
        return
    stamp: Path = settings.STATIC_ROOT / STAMP
    if stamp.exists():  # `collectstatic` would keep a damaged copy, and `clear` drop the stamp
        for path in stamp.parent.rglob("*"):
            if path != stamp and path.is_file():
                path.unlink()
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text("")
    call_command("collectstatic", interactive=False, verbosity=0)


def _static_files_are_stale() -> bool:
    return isinstance(staticfiles_storage, HashedStorage) and not staticfiles_storage.is_current()


def raise_file_limit() -> None:
    """Allow more open files, and cap sockets at half of them: at the limit, everything fails."""
    if sys.platform == "win32":
        settings.MOST_SOCKETS = min(settings.MOST_SOCKETS, WINDOWS_SOCKETS // 2)
    else:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (2 * settings.MOST_SOCKETS, hard, 10240):  # macOS allows less than it says
            with suppress(ValueError, OSError):
                if wanted > soft:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    soft = wanted
                break
        settings.MOST_SOCKETS = min(settings.MOST_SOCKETS, soft // 2)
