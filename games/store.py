"""Tables to rows and back. Whoever writes holds the transaction."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from django.db import transaction
from msgspec import convert, to_builtins

from games import models, statements
from games.identity import is_match_id
from games.table import Table
from scoring.keys import Keys
from scoring.match import Ending, Match, Proposal, Result, Winner
from scoring.refusal import N_, Refusal
from scoring.round import Round, Row
from scoring.rules import Rules, preset_name
from scoring.seats import Seat

REMEMBERED = 512
_memory: OrderedDict[str, Table] = OrderedDict()
_memory_lock = threading.Lock()


def remembered(match_id: str) -> Table | None:
    """The table as this process last saw it. Only its version can tell whether it is current."""
    return _memory.get(match_id)


def _remember(table: Table) -> Table:
    def keep() -> None:
        with _memory_lock:
            _memory[table.id] = table
            _memory.move_to_end(table.id)
            if len(_memory) > REMEMBERED:
                _memory.popitem(last=False)

    transaction.on_commit(keep)  # a version that is rolled back may be used again, for another move
    return table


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
    matches = models.Match.objects.filter(id__in=match_ids)
    return list(matches.values_list("id", "version", "chat_version"))


def load(match_id: str) -> Table:
    """Read the current table without a lock, again if a move lands between the queries."""
    table = remembered(match_id)
    while stored_version(match_id) != (table and table.version):
        table = _read(match_id)
    assert table is not None
    return _remember(table)


def _read(match_id: str) -> Table:
    stored = models.Match.objects.filter(id=match_id).first()
    if stored is None:
        raise not_found()
    rules = Rules(**stored.rules)
    names = {cast(Seat, seat.colour): seat.name for seat in stored.seats.all()}
    rounds = _read_rounds(match_id, rules)
    result = Result(cast(Winner, stored.winner), cast(Ending, stored.ending))
    match = Match(
        tuple(Proposal(cast(Seat, p.by), Rules(**p.rules)) for p in stored.proposals.all()),
        frozenset(names),
        tuple(rounds.values()),
        cast(Seat | None, stored.calling_off or None),
        result if stored.winner else None,
        convert(stored.rematch_offers, tuple[Proposal, ...]),
    )
    return Table(
        match_id,
        match,
        names,
        stored.opponent,
        stored.version,
        tuple(rounds),
        stored.rematch_id,
        stored.is_rematch,
    )


def _read_rounds(match_id: str, rules: Rules) -> dict[int, Round]:
    rows = defaultdict(list)
    guesses = models.Guess.objects.filter(round__match=match_id)
    for round_id, pegs, black, white, sent_at in guesses.values_list(
        "round", "pegs", "black", "white", "sent_at"
    ):
        keys = None if black is None or white is None else Keys(black, white)
        rows[round_id].append(Row(tuple(pegs), keys, sent_at.timestamp()))
    return {
        stored.id: Round(
            rules,
            stored.number,
            cast(Any, stored.maker or None),
            cast(Seat, stored.breaker),
            stored.code and tuple(stored.code),
            tuple(rows[stored.id]),
            stored.auto_keys,
            cast(Any, stored.ending or None),
        )
        for stored in models.Round.objects.filter(match=match_id)
    }


def insert(table: Table) -> Table:
    """Store a new table."""
    models.Match.objects.create(
        id=table.id, opponent=table.opponent, is_rematch=table.is_rematch, **_match_columns(table)
    )
    return _save_parts(Table(table.id, Match((), frozenset()), {}), table)


def save(old: Table, new: Table, also: Callable[[Table], object] | None = None) -> Table | None:
    """Write the step from `old` to `new`, and `also` with it. None if `old` was overtaken."""
    new = replace(new, version=old.version + 1)
    columns = _match_columns(new)
    if not statements.advance(old.id, old.version, columns.pop("to_move")):
        return None
    if changed := _changed(_match_columns(old), columns):
        models.Match.objects.filter(id=old.id).update(**changed)
    new = _save_parts(old, new)
    if also:
        also(new)
    return _remember(new)


def series(match_id: str) -> list[str]:
    """A match with all that it is a rematch of, and all its rematches."""
    found = [match_id]
    for link in ("rematch", "previous"):
        end = match_id
        while linked := models.Match.objects.filter(**{link: end}).only("id").first():
            found.append(end := linked.id)
    return found


def _save_parts(old: Table, new: Table) -> Table:
    known = len(old.match.proposals)
    for number, proposal in enumerate(new.match.proposals[known:], known + 1):
        models.Proposal.objects.create(
            match_id=new.id, number=number, by=proposal.by, rules=to_builtins(proposal.rules)
        )
    for seat, name in new.names.items():
        if seat not in old.names:
            models.Seat.objects.create(match_id=new.id, colour=seat, name=name)
        elif name != old.names[seat]:
            models.Seat.objects.filter(match=new.id, colour=seat).update(name=name)
    for round_id, before, after in zip(
        old.round_ids, old.match.rounds, new.match.rounds, strict=False
    ):
        if after is not before:
            _save_round(round_id, before, after)
    opened = tuple(
        models.Round.objects.create(match_id=new.id, **_round_columns(round)).id
        for round in new.match.rounds[len(old.match.rounds) :]
    )
    return replace(new, round_ids=old.round_ids + opened) if opened else new


def _save_round(round_id: int, old: Round, new: Round) -> None:
    if changed := _changed(_round_columns(old), _round_columns(new)):
        models.Round.objects.filter(id=round_id).update(**changed)
    if new.rows == old.rows:
        return
    last, number = new.rows[-1], len(new.rows)
    if number > len(old.rows):
        statements.add_guess(round_id, number, last)
    elif last.keys:
        models.Guess.objects.filter(round=round_id, row=number).update(**last.keys._asdict())


def _match_columns(table: Table) -> dict[str, Any]:
    match, to_move = table.match, table.match.to_move
    return {
        "rules": to_builtins(match.rules),
        "preset": preset_name(match.rules) or "",
        "phase": match.phase,
        "to_move": " ".join(sorted(to_move)),
        "computer_to_move": table.computer in to_move,
        "calling_off": match.calling_off or "",
        "rematch_offers": to_builtins(match.rematch_offers),
        "rematch_id": table.rematch,
        "winner": match.result.winner if match.result else "",
        "ending": match.result.ending if match.result else "",
    }


def _round_columns(round: Round) -> dict[str, Any]:
    return {
        "number": round.number,
        "maker": round.maker or "",
        "breaker": round.breaker,
        "code": round.code,
        "auto_keys": round.auto_keys,
        "ending": round.ending or "",
        "charged": round.charged,
        "score": round.score,
    }


def _changed(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {column: value for column, value in new.items() if value != old[column]}
