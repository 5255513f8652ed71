"""Writes the difference between two tables to the proposals, seats, rounds and guesses."""

from itertools import zip_longest

from games import models
from games.match.table import Table
from games.storage import columns, sql
from games.storage.columns import Columns
from scoring.round import Round, Row


def write(old: Table, new: Table) -> tuple[int, ...]:
    """Returns the ids of the new table's rounds."""
    if new.match.proposals != old.match.proposals:
        _write_proposals(old, new)
    _write_seats(old, new)
    return _write_rounds(old, new)


def changed(old: Columns, new: Columns) -> Columns:
    return {column: value for column, value in new.items() if value != old[column]}


def _write_proposals(old: Table, new: Table) -> None:
    pairs = zip_longest(old.match.proposals, new.match.proposals)
    for number, (before, after) in enumerate(pairs, 1):
        place = {"match_id": new.id, "number": number}
        if before is None:
            models.Proposal.objects.create(**place, **columns.of_proposal(after))
        elif after is None:
            models.Proposal.objects.filter(**place).delete()
        elif after != before:
            models.Proposal.objects.filter(**place).update(**columns.of_proposal(after))


def _write_seats(old: Table, new: Table) -> None:
    before, after = columns.of_seats(old), columns.of_seats(new)
    for seat in before | after:
        place = {"match_id": new.id, "colour": seat}
        if seat not in before:
            models.Seat.objects.create(**place, **after[seat])
        elif seat not in after:
            models.Seat.objects.filter(**place).delete()
        elif after[seat] != before[seat]:
            models.Seat.objects.filter(**place).update(**after[seat])


def _write_rounds(old: Table, new: Table) -> tuple[int, ...]:
    ids, rounds = list(old.round_ids), new.match.rounds
    if surplus := ids[len(rounds) :]:
        models.Round.objects.filter(id__in=surplus).delete()
        del ids[len(rounds) :]
    for round_id, before, after in zip(ids, old.match.rounds, rounds, strict=False):
        # New rules for the match change the `rules` column of a round that keeps its own.
        if after is not before or new.match.rules is not old.match.rules:
            _update_round(round_id, before, after, old, new)
    for round in rounds[len(ids) :]:
        given = columns.of_round(round, new.match.rules)
        ids.append(sql.add_round(new.id, round.number, given))
        _write_rows(ids[-1], (), round.rows)
    return tuple(ids)


def _update_round(round_id: int, before: Round, after: Round, old: Table, new: Table) -> None:
    had, has = columns.of_round(before, old.match.rules), columns.of_round(after, new.match.rules)
    if changes := changed(had, has):
        sql.update_round(round_id, changes)
    _write_rows(round_id, before.rows, after.rows)
    if before.ending and after != before:
        models.Review.objects.filter(round=round_id).delete()


def _write_rows(round_id: int, old: tuple[Row, ...], new: tuple[Row, ...]) -> None:
    # Removed rows go first, since the database allows a round only one row without keys.
    if len(old) > len(new):
        models.Guess.objects.filter(round=round_id, row__gt=len(new)).delete()
    for number, (before, after) in enumerate(zip(old, new, strict=False), 1):
        if after is not before and after != before:
            changes = changed(columns.of_row(before), columns.of_row(after))
            models.Guess.objects.filter(round=round_id, row=number).update(**changes)
    for number, row in enumerate(new[len(old) :], len(old) + 1):
        sql.add_guess(round_id, number, row)
