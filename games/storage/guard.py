"""Refuses a table that would not load as it was saved, such as one with a field that has no column.

Without this, the cache of recent tables would hide the loss until the next restart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import TypeVar

from django.db.models import Model

from games import models
from games.match.table import Table
from games.storage import columns
from scoring.round import Round, Row
from scoring.rules import Rules

T = TypeVar("T")


class Unstorable(ValueError):
    """A fault in the program. Its message names a field and never a value, which may be a code."""


def as_loaded(old: Table, new: Table, match_columns: columns.Columns) -> Table:
    """`new`, turned into columns and back. What it shares with `old` has been through this."""
    seats = columns.of_seats(new)
    _check_length(models.Match, "opponent", new.opponent)
    for seat in seats.values():
        _check_length(models.Seat, "name", seat["name"])
        _check_length(models.Seat, "computer", seat["computer"])
    proposals = (
        proposal if proposal is before else columns.to_proposal(columns.of_proposal(proposal))
        for before, proposal in _beside(old.match.proposals, new.match.proposals)
    )
    rounds = (
        round if round is before else _reloaded(before, round, number, new.match.rules)
        for number, (before, round) in enumerate(_beside(old.match.rounds, new.match.rounds), 1)
    )
    stored = {**match_columns, "id": old.id, "version": new.version}
    loaded = columns.to_table(stored, proposals, seats, rounds, new.round_ids)
    if loaded != new and loaded != (meant := _in_microseconds(new)):
        raise Unstorable(f"Match {old.id}: table{_difference(meant, loaded)} can't be stored.")
    return loaded


def _in_microseconds(table: Table) -> Table:
    """The one change that storing may make: a database keeps no finer times."""

    def rounded(row: Row) -> Row:
        return replace(row, sent_at=columns.moment(row.sent_at).timestamp())

    rounds = (replace(round, rows=tuple(map(rounded, round.rows))) for round in table.match.rounds)
    return replace(table, match=replace(table.match, rounds=tuple(rounds)))


def _reloaded(before: Round | None, round: Round, number: int, match_rules: Rules) -> Round:
    rows = (
        row if row is known else columns.to_row(columns.of_row(row))
        for known, row in _beside(before.rows if before else (), round.rows)
    )
    return columns.to_round(columns.of_round(round, match_rules), number, match_rules, rows)


def _beside(old: Sequence[T], new: Sequence[T]) -> Iterator[tuple[T | None, T]]:
    """Each of `new`, after what `old` had in its place."""
    return zip([*old, *[None] * len(new)], new, strict=False)


def _check_length(model: type[Model], column: str, text: str) -> None:
    """SQLite would take any length, and PostgreSQL would drop trailing spaces without a word."""
    most = model._meta.get_field(column).max_length  # type: ignore[union-attr]
    if most and len(text) > most:
        raise Unstorable(f"{model.__name__}.{column} holds at most {most} characters.")


def _difference(saved: object, loaded: object) -> str:
    """The path to the first part that differs, such as `.match.rounds[0].number`."""
    parts: list[tuple[str, object, object]] = []
    if is_dataclass(saved):
        names = (field.name for field in fields(saved))
        parts = [(f".{name}", getattr(saved, name), getattr(loaded, name, ...)) for name in names]
    elif isinstance(saved, tuple) and isinstance(loaded, tuple) and any(map(is_dataclass, saved)):
        parts = [(f"[{at}]", *pair) for at, pair in enumerate(zip(saved, loaded, strict=False))]
    return next((step + _difference(one, other) for step, one, other in parts if one != other), "")
