"""What the operator decides, read from the environment. A wrong value raises, naming the cure."""

import os
import re
import secrets
import sqlite3
import tempfile
import unicodedata
from collections.abc import Callable
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from mastermind_site.database import sqlite_file

T = TypeVar("T")

POOL_SIZE, POOL_SECONDS = 4, 3  # PostgreSQL's connections, and the wait for one


def setting(name: str, default: str = "") -> str:
    return os.environ.get(f"MASTERMIND_{name}", "").strip() or default


def or_else(read: Callable[[], T], fallback: Any) -> T:
    """For the settings, which must load even if one is wrong. `hosting.checks` reports that."""
    try:
        return read()
    except ImproperlyConfigured:
        return cast(T, fallback)


def data_path() -> Path:
    """Where the data folder is, whether or not it exists yet."""
    return Path(setting("DATA_DIR") or user_data_path("mastermind")).expanduser().resolve()


def make_data_dir(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error.strerror) from None
    return folder


def check_data_dir(folder: Path) -> None:
    """Whether it exists or could be made, found out without making it."""
    # Unlike `Path.exists`, this never raises.
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110
    if not nearest.is_dir():
        raise _unusable(folder, f"{nearest} is not a folder")
    if nearest != folder and not os.access(nearest, os.W_OK | os.X_OK):
        raise _unusable(folder, f"{nearest} can't be written to")


class SqliteConnection(sqlite3.Connection):
    """Makes the data folder on first use, so that `migrate` works on a new one."""

    def __init__(self, database: str | Path, **options: Any) -> None:
        sqlite_file.require_same(Path(database))
        make_data_dir(Path(database).parent)
        super().__init__(database, **options)


def secret_key(folder: Path) -> str:
    """The operator's key, or else the one in the folder, which is made if missing or empty."""
    path = make_data_dir(folder) / "secret_key"
    try:
        if not (setting("SECRET_KEY") or _stored_key(path)):
            # Written aside and renamed, so that nobody ever reads half a key.
            with tempfile.TemporaryDirectory(dir=folder) as aside:
                draft = Path(aside, path.name)
                draft.touch(0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(path)
        return setting("SECRET_KEY") or _stored_key(path)
    except OSError as error:
        raise _unusable(folder, error.strerror) from None


def _stored_key(path: Path) -> str:
    """Any bytes will do, such as those that an operator took from /dev/urandom."""
    if not path.exists():
        return ""
    try:
        return path.read_text("utf-8", "backslashreplace").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't read {path}: {error.strerror}. Make it a file that this user may read."
        ) from None


def _unusable(folder: Path, reason: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Can't use the data folder {folder}: {reason}. Pick another with --data-dir."
    )


def public_url() -> str:
    """The public address as a browser writes it in an Origin header, or "" if there is none."""
    given = setting("PUBLIC_URL")
    if given and not _origin(given):
        raise ImproperlyConfigured(
            f"The public URL must look like https://play.example.org, with no path: not {given!r}."
        )
    return _origin(given)


def push_origins() -> list[str]:
    given = setting("PUSH_ORIGINS").replace(",", " ").split()
    for each in given:
        if not _origin(each) or "[" in each:  # py_vapid takes no IPv6 address
            raise ImproperlyConfigured(
                "MASTERMIND_PUSH_ORIGINS must list origins such as https://push.example.org, "
                f"with no path: not {each!r}."
            )
    return list(map(_origin, given))


def _origin(given: str) -> str:
    """Empty if it is none."""
    try:
        parts = urlsplit(given)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if (
        not re.fullmatch(r"[a-z0-9.:-]+", host)
        or parts.scheme not in ("http", "https")
        or any((parts.path.strip("/"), parts.query, parts.fragment, parts.username))
    ):
        return ""
    origin = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}"
    return origin if port in (None, 443 if parts.scheme == "https" else 80) else f"{origin}:{port}"


def port() -> int:
    given = setting("PORT", "8000")
    if not given.isdecimal() or int(given) > 65535:
        raise ImproperlyConfigured(f"The port must be a number up to 65535: not {given!r}.")
    return int(given)


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    return _networks(setting("TRUSTED_PROXY"), "A trusted proxy")


def metrics_from() -> list[IPv4Network | IPv6Network]:
    return _networks(setting("METRICS_FROM"), "A reader of the metrics")


def _networks(given: str, subject: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(part, strict=False) for part in given.replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(
            f"{subject} is an address or a network, such as 10.0.0.2: not {given!r}."
        ) from None


def contact() -> str:
    given = " ".join(setting("CONTACT").split())
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in given):
        raise ImproperlyConfigured(f"The contact must be plain text in UTF-8: not {given!r}.")
    return given


def cluster() -> tuple[str, str]:
    """DATABASE_URL and REDIS_URL. No message repeats them, since they may hold passwords."""
    database, redis = (os.environ.get(name, "").strip() for name in ("DATABASE_URL", "REDIS_URL"))
    if redis and not database:
        raise ImproperlyConfigured(
            "REDIS_URL is for several processes, and they need PostgreSQL. Set DATABASE_URL too."
        )
    if redis and not redis.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis://, rediss:// or unix://.")
    if database and not database.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql://.")
    if database and not all(map(find_spec, ("psycopg", "psycopg_pool", "redis"))):
        raise ImproperlyConfigured(
            "DATABASE_URL needs the `cluster` extra. In a clone: ./scripts/install cluster"
        )
    return database, redis


def shared_storage() -> tuple[str, str, dict[str, Any] | None]:
    """DATABASE_URL, REDIS_URL, and the first as Django's settings if there is one."""
    database, redis = cluster()
    return database, redis, postgresql(database) if database else None


def postgresql(url: str) -> dict[str, Any]:
    from mastermind_site.database.postgresql import PooledConnection  # needs the `cluster` extra

    try:
        database = dict[str, Any](dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://user:password@host:5432/name, "
            "with special characters percent-encoded."
        ) from None
    # Each request has a thread of its own, so lasting connections would pile up without a pool.
    # The short `reconnect_timeout` stops it from backing off for long while the database is down.
    pool = {
        "min_size": 1,
        "max_size": POOL_SIZE,
        "timeout": POOL_SECONDS,
        "reconnect_timeout": 2,
        "connection_class": PooledConnection,
    }
    timeouts = {"connect_timeout": 3, "tcp_user_timeout": 10_000}
    database["ENGINE"] = "mastermind_site.database.postgresql"
    database["DISABLE_SERVER_SIDE_CURSORS"] = True  # they belong to a session
    database["OPTIONS"] = {**timeouts, **database.get("OPTIONS", {}), "pool": pool}
    return database
