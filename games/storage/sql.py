"""The statements that ordinary moves, heartbeats and polls need, in plain SQL.

The ORM takes several times longer to compose them than the database takes to run them.
"""

import json

from django.db import connection

from games import models, runtime
from games.storage import columns
from scoring.round import Row

ADVANCED = ("to_move", "blue_owes_since", "red_owes_since")  # the columns that most moves change


def advance(match_id: str, version: int, given: columns.Columns, secretly: bool) -> bool:
    """If the match is still at this version, raise it by one. That locks the match's row.
    A secret change keeps the time of the last one, which both players' home pages go by."""
    now = None if secretly else columns.moment(runtime.world().now())
    adapt = connection.ops.adapt_datetimefield_value
    times = (now, given["blue_owes_since"], given["red_owes_since"])
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_match SET version = version + 1, changed_at = COALESCE(%s, changed_at), "
            "blue_owes_since = %s, red_owes_since = %s, to_move = %s "
            "WHERE id = %s AND version = %s",
            [*map(adapt, times), given["to_move"], match_id, version],
        )
        return bool(cursor.rowcount)


def add_guess(round_id: int, number: int, row: Row) -> None:
    given = {"round_id": round_id, "row": number, **columns.of_row(row)}
    given["pegs"] = json.dumps(given["pegs"])
    given["sent_at"] = connection.ops.adapt_datetimefield_value(given["sent_at"])
    names, places = '", "'.join(given), ", ".join(["%s"] * len(given))
    with connection.cursor() as cursor:
        cursor.execute(f'INSERT INTO games_guess ("{names}") VALUES ({places})', [*given.values()])


def update_round(round_id: int, changes: columns.Columns) -> None:
    values = {
        field.attname: field.get_db_prep_save(changes[field.attname], connection)
        for field in models.Round._meta.concrete_fields
        if field.attname in changes
    }
    places = ", ".join(f'"{column}" = %s' for column in values)
    with connection.cursor() as cursor:
        query = f"UPDATE games_round SET {places} WHERE id = %s"
        cursor.execute(query, [*values.values(), round_id])


def versions(match_ids: list[str]) -> list[tuple[str, int, int]]:
    """The ids go as one parameter: psycopg parses a statement anew for each number of them."""
    each = "json_each(%s)" if connection.vendor == "sqlite" else "json_array_elements_text(%s)"
    with connection.cursor() as cursor:
        query = f"SELECT games_match.id, version, chat_version FROM {each} JOIN games_match"
        cursor.execute(f"{query} ON games_match.id = value", [json.dumps(match_ids)])
        return list(cursor.fetchall())


def outside_changes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT COALESCE(MAX(count), 0) FROM games_outsidechanges")
        return int(cursor.fetchone()[0])
