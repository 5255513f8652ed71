"""Which change is worth a notification to whom, and for how long that stays true."""

from games.match.table import Table
from notifications.models import Notice
from scoring.match import Match
from scoring.seats import SEATS, Seat, other

Kind = Notice.Kind


def of_change(old: Table | None, new: Table) -> dict[Seat, Kind]:
    """Only between two people who are apart: a computer doesn't mind waiting."""
    match = new.match
    if len(match.seats) < len(SEATS) or new.computers or new.is_local:
        return {}
    if old is None:  # a rematch
        return dict.fromkeys(match.to_move, Kind.TURN)
    if match.seats != old.match.seats:
        return {match.host: Kind.JOINED}
    if match.result and not old.match.result:
        return dict.fromkeys(SEATS, Kind.RESULT)
    if match.calling_off and not old.match.calling_off:
        return {other(match.calling_off): Kind.CALL_OFF}
    called = match.to_move - (old.match.to_move - _timed_out(old.match, match))
    return dict.fromkeys(called, Kind.REMATCH if match.result else Kind.TURN)


def _timed_out(old: Match, new: Match) -> set[Seat]:
    """Whose flag has just fallen. They may owe a code now, which could lose them the match."""
    return {
        after.breaker
        for before, after in zip(old.rounds, new.rounds, strict=False)
        if after.ending == "out_of_time" and not before.ending
    }


def still_owed(notice: Notice, table: Table, seat: Seat) -> str | None:
    """The kind to send now, if any."""
    if moves_made(table.match, seat) > notice.moves:
        return None
    kinds = filter(None, (notice.kind, notice.replaced))
    return next((kind for kind in kinds if _holds(kind, table, seat)), None)


def _holds(kind: str, table: Table, seat: Seat) -> bool:
    match = table.match
    if kind == Kind.JOINED:
        return match.result is None
    if kind == Kind.RESULT:
        return table.rematch is None
    if kind == Kind.CALL_OFF:
        return match.calling_off == other(seat)
    return seat in match.to_move and (kind == Kind.REMATCH) == bool(match.result)


def moves_made(match: Match, seat: Seat) -> int:
    """A number that rises when this seat moves. The friend's moves can only lower it."""
    moves = sum(each.by == seat for each in (*match.proposals, *match.rematch_offers))
    moves += seat in match.agreed and seat != match.proposals[-1].by
    for round in match.rounds:
        if round.breaker == seat:
            moves += len(round.rows) + (round.ending == "gave_up")
        else:
            moves += round.code is not None
            moves += 0 if round.auto_keys else sum(row.keys is not None for row in round.rows)
    return moves
