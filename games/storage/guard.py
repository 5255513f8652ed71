"""Refuses a table that would not load as it was saved, such as one with a field that has no column.

Without this, the cache of recent tables would hide the loss until the next restart.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar

from django.db.models import CharField, Field, JSONField, Model
from msgspec import json

from games import models
from games.match.table import Table
from games.storage import columns
from games.storage.columns import Columns
from scoring.round import Round, Row
from scoring.rules import Rules

T = TypeVar("T")


class Unstorable(ValueError):
    """A fault in the program. Its message names a field and never a value, which may be a code."""


def as_loaded(old: Table, new: Table, match_columns: Columns, changed: Columns) -> Table:
    """`new`, turned into columns and back. What it shares with `old` has been through this."""
    seats = columns.of_seats(new)
    if new.names is not old.names or new.computers is not old.computers:
        seats = {seat: _stored(models.Seat, held) for seat, held in seats.items()}
    proposals = (
        proposal
        if proposal is before
        else columns.to_proposal(_stored(models.Proposal, columns.of_proposal(proposal)))
        for before, proposal in _beside(old.match.proposals, new.match.proposals)
    )
    rounds = (
        round if round is before else _reloaded(before, round, number, new.match.rules)
        for number, (before, round) in enumerate(_beside(old.match.rounds, new.match.rounds), 1)
    )
    stored = {
        **match_columns,
        **_stored(models.Match, changed),
        "id": old.id,
        "version": new.version,
    }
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
        row if row is known else columns.to_row(_stored(models.Guess, columns.of_row(row)))
        for known, row in _beside(before.rows if before else (), round.rows)
    )
    stored = _stored(models.Round, columns.of_round(round, match_rules))
    return columns.to_round(stored, number, match_rules, rows)


def _beside(old: Sequence[T], new: Sequence[T]) -> Iterator[tuple[T | None, T]]:
    """Each of `new`, after what `old` had in its place."""
    return zip([*old, *[None] * len(new)], new, strict=False)


def _stored(model: type[Model], given: Columns) -> Columns:
    """The values as their columns would give them back."""
    casts = _casts(model)
    return {name: value if value is None else casts[name](value) for name, value in given.items()}


@cache
def _casts(model: type[Model]) -> dict[str, Callable[[Any], object]]:
    return {field.attname: _cast(field) for field in model._meta.concrete_fields}


def _cast(field: "Field[Any, Any]") -> Callable[[Any], object]:
    if isinstance(field, JSONField):
        return lambda value: json.decode(json.encode(value))
    if isinstance(field, CharField):  # SQLite takes any length, but PostgreSQL doesn't
        return lambda value: str(value)[: field.max_length]
    return field.get_prep_value


def _difference(saved: object, loaded: object) -> str:
    """The path to the first part that differs, such as `.match.rounds[0].number`."""
    parts: list[tuple[str, object, object]] = []
    if is_dataclass(saved):
        names = (field.name for field in fields(saved))
        parts = [(f".{name}", getattr(saved, name), getattr(loaded, name, ...)) for name in names]
    elif isinstance(saved, tuple) and isinstance(loaded, tuple) and any(map(is_dataclass, saved)):
        parts = [(f"[{at}]", *pair) for at, pair in enumerate(zip(saved, loaded, strict=False))]
    return next((step + _difference(one, other) for step, one, other in parts if one != other), "")
