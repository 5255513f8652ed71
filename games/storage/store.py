"""Loading and saving matches. The caller of `insert` or `save` holds the transaction."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar, cast

from games import models, runtime
from games.match import kinds
from games.match.ids import is_match_id
from games.match.state import MatchState
from games.storage import cache, columns, game_time, sql
from games.storage.columns import Columns
from scoring.match import Match
from scoring.refusal import N_, Refusal
from scoring.round import Round, Row
from scoring.rules import Rules
from scoring.seats import Seat

T = TypeVar("T")

IDS_AT_ONCE = 500  # an old SQLite takes at most 999 parameters


def not_found() -> Refusal:
    return Refusal("not_found", N_("There is no such match."))


def stored_version(match_id: str) -> int:
    versions = models.Match.objects.filter(id=match_id).values_list("version", flat=True)
    if is_match_id(match_id):
        for version in versions:
            return version
    raise not_found()


def versions(match_ids: list[str]) -> list[tuple[str, int, int]]:
    """Each match's id, version and chat version: enough to tell whether a socket is behind."""
    return [row for batch in in_batches(match_ids) for row in sql.versions(batch)]


def in_batches(items: list[T], size: int = IDS_AT_ONCE) -> Iterator[list[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def load(match_id: str) -> MatchState:
    """Read the current state. It takes no lock, so it reads again if a move lands meanwhile."""
    state = cache.remembered(match_id)
    while stored_version(match_id) != (state and state.version):
        state = _read(match_id)
    assert state is not None
    if state.match.rules.clock:
        game_time.fresh()  # for its views, which may be made on the event loop
    return cache.remember(state)


def _read(match_id: str) -> MatchState:
    proposals = models.Proposal.objects.filter(match=match_id).values()
    seats = models.Seat.objects.filter(match=match_id).order_by("id").values()
    stored = models.Match.objects.filter(id=match_id).values().first()
    if stored is None or not proposals:  # `prune` may remove it between the queries
        raise not_found()
    rounds = _read_rounds(match_id, Rules(**stored["rules"]))
    return columns.to_state(
        stored,
        map(columns.to_proposal, proposals),
        {cast(Seat, seat["colour"]): seat for seat in seats},
        rounds.values(),
        rounds.keys(),
    )


def _read_rounds(match_id: str, rules: Rules) -> dict[int, Round]:
    rows = defaultdict(list)
    for guess in models.Guess.objects.filter(round__match=match_id).values():
        rows[guess["round_id"]].append(columns.to_row(guess))
    return {
        stored["id"]: columns.to_round(stored, stored["number"], rules, rows[stored["id"]])
        for stored in models.Round.objects.filter(match=match_id).values()
    }


def insert(state: MatchState) -> MatchState:
    """Store a new match, in whatever state it is."""
    now = columns.moment(runtime.world().now())
    models.Match.objects.create(
        id=state.id,
        version=state.version,
        created_at=now,
        changed_at=now,
        **columns.of_match(state),
    )
    cache.forget(state.id)  # a match that was pruned may have had this id
    nothing = MatchState(state.id, state.kind, Match((), frozenset()), {})
    return replace(state, round_ids=_write_parts(nothing, state))


def save(
    old: MatchState, new: MatchState, also: Callable[[MatchState], object] | None = None
) -> MatchState | None:
    """Write the difference from `old` to `new`, and call `also`. None if `old` was overtaken."""
    given = columns.of_match(new)
    changes = _changed(columns.of_match(old), given)
    secretly = new.spares_kept > old.spares_kept
    if not sql.advance(old.id, old.version, given, secretly):
        return None
    for column in sql.ADVANCED:
        changes.pop(column, None)
    if "computer_to_move" in changes:  # a lease is for one turn
        changes["leased_until"] = 0
    if changes:
        models.Match.objects.filter(id=old.id).update(**changes)
    new = replace(new, version=old.version + 1, round_ids=_write_parts(old, new))
    if also:
        also(new)
    return cache.remember(new)


def still_shared(match_id: str) -> list[str]:
    """The matches of this series that one device plays for both seats, the latest first."""
    shared = kinds.names_where(lambda kind: kind.shared_device)
    matches = models.Match.objects.filter(id__in=models.whole_series([match_id]), kind__in=shared)
    return list(matches.order_by("-created_at").values_list("id", flat=True))


def latest_rematch(match_id: str) -> str:
    """The last match of its series, which may be this one."""
    last = models.Match.objects.filter(id__in=models.with_rematches([match_id]), rematch=None)
    return next(iter(last.values_list("id", flat=True)), match_id)


def _write_parts(old: MatchState, new: MatchState) -> tuple[int, ...]:
    """The proposals, seats, rounds and guesses. Returns the ids of the rounds."""
    if new.match.proposals != old.match.proposals:
        _write_proposals(old, new)
    _write_seats(old, new)
    return _write_rounds(old, new)


def _changed(old: Columns, new: Columns) -> Columns:
    return {column: value for column, value in new.items() if value != old[column]}


def _write_proposals(old: MatchState, new: MatchState) -> None:
    pairs = zip_longest(old.match.proposals, new.match.proposals)
    for number, (before, after) in enumerate(pairs, 1):
        place = {"match_id": new.id, "number": number}
        if before is None:
            models.Proposal.objects.create(**place, **columns.of_proposal(after))
        elif after is None:
            models.Proposal.objects.filter(**place).delete()
        elif after != before:
            models.Proposal.objects.filter(**place).update(**columns.of_proposal(after))


def _write_seats(old: MatchState, new: MatchState) -> None:
    before, after = columns.of_seats(old), columns.of_seats(new)
    for seat in before | after:
        place = {"match_id": new.id, "colour": seat}
        if seat not in before:
            models.Seat.objects.create(**place, **after[seat])
        elif seat not in after:
            models.Seat.objects.filter(**place).delete()
        elif after[seat] != before[seat]:
            models.Seat.objects.filter(**place).update(**after[seat])


def _write_rounds(old: MatchState, new: MatchState) -> tuple[int, ...]:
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
        ids.append(models.Round.objects.create(match_id=new.id, number=round.number, **given).id)
        _write_rows(ids[-1], (), round.rows)
    return tuple(ids)


def _update_round(
    round_id: int, before: Round, after: Round, old: MatchState, new: MatchState
) -> None:
    had, has = columns.of_round(before, old.match.rules), columns.of_round(after, new.match.rules)
    if changes := _changed(had, has):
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
            changes = _changed(columns.of_row(before), columns.of_row(after))
            models.Guess.objects.filter(round=round_id, row=number).update(**changes)
    for number, row in enumerate(new[len(old) :], len(old) + 1):
        sql.add_guess(round_id, number, row)
