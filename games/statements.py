"""The two statements of nearly every move, written out.

The ORM takes several times longer to compose them than the database takes to run them.
"""

import json
from datetime import UTC, datetime

from django.db import connection
from django.utils import timezone

from scoring.round import Row


def advance(match_id: str, version: int, to_move: str) -> bool:
    """Raise a match's version, and lock it, if it still stands at that one."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_match SET version = version + 1, changed_at = %s, to_move = %s "
            "WHERE id = %s AND version = %s",
            [now, to_move, match_id, version],
        )
        return bool(cursor.rowcount)


def add_guess(round_id: int, number: int, row: Row) -> None:
    black, white = row.keys or (None, None)
    sent_at = connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(row.sent_at, UTC))
    with connection.cursor() as cursor:
        cursor.execute(
            'INSERT INTO games_guess (round_id, "row", pegs, black, white, sent_at) '
            "VALUES (%s, %s, %s, %s, %s, %s)",
            [round_id, number, json.dumps(row.pegs), black, white, sent_at],
        )
