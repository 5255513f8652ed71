"""Loading and saving tables. The caller of `insert` or `save` holds the transaction."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar, cast

from games import models, runtime
from games.identity import is_match_id
from games.match.table import Table
from games.storage import columns, game_time, guard, parts, sql
from games.storage.cache import forget, remember, remembered
from scoring.match import Match
from scoring.refusal import N_, Refusal
from scoring.round import Round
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


def load(match_id: str) -> Table:
    """Read the current table. It takes no lock, so it reads again if a move lands meanwhile."""
    table = remembered(match_id)
    while stored_version(match_id) != (table and table.version):
        table = _read(match_id)
    assert table is not None
    if table.match.rules.clock:
        game_time.fresh()  # for its views, which may be made on the event loop
    return remember(table)


def _read(match_id: str) -> Table:
    proposals = models.Proposal.objects.filter(match=match_id).values()
    seats = models.Seat.objects.filter(match=match_id).order_by("id").values()
    stored = models.Match.objects.filter(id=match_id).values().first()
    if stored is None or not proposals:  # `prune` may remove it between the queries
        raise not_found()
    rounds = _read_rounds(match_id, Rules(**stored["rules"]))
    return columns.to_table(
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


def insert(table: Table) -> Table:
    """Store a new table, in whatever state it is, or raise `guard.Unstorable`."""
    nothing, given = Table(table.id, Match((), frozenset()), {}), columns.of_match(table)
    table = guard.as_loaded(nothing, table, given, changed=given)
    now = columns.moment(runtime.world().now())
    models.Match.objects.create(
        id=table.id, version=table.version, created_at=now, changed_at=now, **given
    )
    forget(table.id)  # a match that was pruned may have had this id
    return replace(table, round_ids=parts.write(nothing, table))


def save(old: Table, new: Table, also: Callable[[Table], object] | None = None) -> Table | None:
    """Write any step from `old` to `new`, and call `also`. None if `old` was overtaken.

    What could not be loaded again raises `guard.Unstorable`, before anything is written.
    """
    given = columns.of_match(new)
    changes = parts.changed(columns.of_match(old), given)
    new = guard.as_loaded(old, replace(new, version=old.version + 1), given, changes)
    if not sql.advance(old.id, old.version, given["to_move"]):
        return None
    changes.pop("to_move", None)
    if changes:
        models.Match.objects.filter(id=old.id).update(**changes)
    if (round_ids := parts.write(old, new)) != new.round_ids:
        new = replace(new, round_ids=round_ids)
    if also:
        also(new)
    return remember(new)


def still_shared(match_id: str) -> list[str]:
    """The matches of this series that one device plays for both seats, the latest first."""
    matches = models.Match.objects.filter(id__in=models.whole_series([match_id]), shared=True)
    return list(matches.order_by("-created_at").values_list("id", flat=True))


def latest_rematch(match_id: str) -> str:
    """The last match of its series, which may be this one."""
    last = models.Match.objects.filter(id__in=models.with_rematches([match_id]), rematch=None)
    return next(iter(last.values_list("id", flat=True)), match_id)
