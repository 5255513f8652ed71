"""Making the database and the static files ready, safely beside other starting processes."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection
from filelock import FileLock, Timeout

from games.storage.database import describe
from mastermind_site import environment

MIGRATING, SERVING = 0x4D4D_0001, 0x4D4D_0002  # PostgreSQL advisory locks
STAMP = "collected"
NO_HURRY = "SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0"
NEEDS_CLUSTER = "Several processes need both DATABASE_URL and REDIS_URL."

logger = logging.getLogger(__name__)


def prepare(held: ExitStack) -> None:
    """Everything but the static files. `held` gets the locks that keep other servers out."""
    environment.make_data_dir(settings.DATA_DIR)
    environment.secret_key(settings.DATA_DIR)
    check_redis()
    prepare_database(held)


def prepare_database(held: ExitStack) -> None:
    """Refuse to run beside another process, unless both use Redis. Then migrate."""
    try:
        if connection.vendor == "sqlite":
            _prepare_sqlite(held)
        else:
            _prepare_postgresql(held)
    except Error as error:
        raise ImproperlyConfigured(f"Can't use the database. {describe(error)}") from None
    finally:
        connection.close()


def _prepare_sqlite(held: ExitStack) -> None:
    try:
        held.enter_context(FileLock(settings.DATA_DIR / "serve.lock", timeout=3))
    except Timeout:
        raise ImproperlyConfigured(
            f"Another server is using {settings.DATA_DIR}. Stop it, or pick another folder with "
            f"--data-dir. {NEEDS_CLUSTER}"
        ) from None
    call_command("migrate", verbosity=0)


def _prepare_postgresql(held: ExitStack) -> None:
    import psycopg

    with connection.wrap_database_errors:
        # Outside the pool, since the locks last as long as the connection.
        own = psycopg.connect(**connection.get_connection_params(), autocommit=True)
        held.callback(own.close)
        lock = "pg_try_advisory_lock_shared" if settings.REDIS_URL else "pg_try_advisory_lock"
        if own.execute(f"SELECT {lock}(%s)", [SERVING]).fetchone() != (True,):
            raise ImproperlyConfigured(f"Another server is using this database. {NEEDS_CLUSTER}")
        own.execute(NO_HURRY)
        own.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
        connection.cursor().execute(NO_HURRY)
        call_command("migrate", verbosity=0)
        connection.cursor().execute("RESET lock_timeout; RESET idle_in_transaction_session_timeout")
        own.execute("SELECT pg_advisory_unlock(%s)", [MIGRATING])


def check_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise ImproperlyConfigured(f"Can't use the Redis at REDIS_URL. {error}") from None


@contextmanager
def static_files() -> Iterator[None]:
    """Collect them, and keep other starting processes from changing them inside the block."""
    with FileLock(settings.DATA_DIR / "static.lock"):
        collect_static()
        yield


def warn_if_unprepared() -> None:
    if not settings.DEBUG and _collected() != _static_digest():
        message = "%s isn't prepared for this version. Stop, and run `mastermind prepare`."
        logger.warning(message, settings.DATA_DIR)


def collect_static() -> None:
    """Only if the files changed, since another process may be serving them."""
    collected, digest = _collected(), _static_digest()
    if collected != digest:
        call_command("collectstatic", interactive=False, verbosity=0, clear=collected is not None)
        (settings.STATIC_ROOT / STAMP).write_text(digest)


def _collected() -> str | None:
    """The digest of the files that were last collected."""
    stamp: Path = settings.STATIC_ROOT / STAMP
    return stamp.read_text() if stamp.exists() else None


def _static_digest() -> str:
    digest, root = hashlib.sha256(), Path(settings.STATICFILES_DIRS[0])
    for path in sorted(filter(Path.is_file, root.rglob("*"))):
        digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def raise_file_limit() -> None:
    """Allow more open files, and cap sockets at half of them: at the limit, everything fails."""
    with suppress(ImportError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (2 * settings.MOST_SOCKETS, hard, 10240):  # macOS allows less than it says
            with suppress(ValueError, OSError):
                if wanted > soft:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    soft = wanted
                break
        settings.MOST_SOCKETS = min(settings.MOST_SOCKETS, soft // 2)
