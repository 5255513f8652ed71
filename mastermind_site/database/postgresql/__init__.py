"""How this site's connections to PostgreSQL are set up.

PgBouncer in transaction mode passes sessions around, so no lock may outlast its transaction.
"""

import time
from typing import Any, Self

import psycopg

# A process that freezes with a match locked must not hold up the others for long.
TIMEOUTS = {"lock_timeout": "1s", "idle_in_transaction_session_timeout": "4s"}
NO_TIMEOUTS = dict.fromkeys(TIMEOUTS, "0")
# A value that the operator gave in DATABASE_URL's `options` stays.
_SET_TIMEOUTS = """
    SELECT name, set_config(name, wanted, false) FROM pg_settings
    JOIN unnest(%s::text[], %s::text[]) AS ours (name, wanted) USING (name)
    WHERE source <> 'client'
"""


def begin_with(timeouts: dict[str, str]) -> str:
    return "BEGIN" + "".join(f"; SET LOCAL {name} = '{value}'" for name, value in timeouts.items())


class PooledConnection(psycopg.Connection[Any]):
    """Sets the timeouts. PgBouncer refuses them as start-up options, and Django keeps the pool's
    `configure` for itself."""

    worked_at = 0.0  # when any of them last did
    timeouts: dict[str, str]

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        made = super().connect(*args, **kwargs)
        made.timeouts = dict(made.execute(_SET_TIMEOUTS, [list(TIMEOUTS), list(TIMEOUTS.values())]))
        cls.worked_at = time.monotonic()
        return made
