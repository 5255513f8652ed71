"""How this site's connections to PostgreSQL are set up."""

import time
from typing import Any, Self

import psycopg

# A process that freezes with a match locked must not hold up the others for long.
# A value that the operator gave in DATABASE_URL's `options` stays.
SET_TIMEOUTS = """
    SELECT set_config(name, wanted, false) FROM pg_settings
    JOIN (VALUES ('lock_timeout', '1s'), ('idle_in_transaction_session_timeout', '4s'))
        AS ours (name, wanted) USING (name)
    WHERE source <> 'client'
"""


class PooledConnection(psycopg.Connection[Any]):
    """Sets the timeouts once. PgBouncer refuses them as start-up options, and Django keeps the
    pool's `configure` for itself."""

    worked_at = 0.0  # when any of them last did

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        made = super().connect(*args, **kwargs)
        made.execute(SET_TIMEOUTS)
        cls.worked_at = time.monotonic()
        return made
