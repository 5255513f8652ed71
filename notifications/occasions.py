"""Which change is worth a notification to whom, and for how long that stays true."""

from games import runtime
from games.match.state import MatchState
from notifications.models import Notice
from scoring.match import Match
from scoring.seats import SEATS, Seat, other
from scoring.ways import way_of

Kind = Notice.Kind


def of_change(old: MatchState | None, new: MatchState) -> dict[Seat, Kind]:
    """Only between two people who are apart: a computer doesn't mind waiting."""
    match = new.match
    if old and new.seat_requests != old.seat_requests:
        return _of_request(old, new)
    if not _is_apart(new):
        return {}
    if old is None:  # a rematch
        return dict.fromkeys(match.to_move, Kind.TURN)
    if match.seats != old.match.seats:
        return {match.host: Kind.RESULT if match.result else Kind.JOINED}
    if match.result and not old.match.result:
        told = old.match.to_move if match.result.ending == "lapsed" else SEATS
        return dict.fromkeys(told, Kind.RESULT)
    if match.calling_off and not old.match.calling_off:
        return {other(match.calling_off): Kind.CALL_OFF}
    called = match.to_move - (old.match.to_move - _timed_out(old.match, match))
    return dict.fromkeys(called, Kind.REMATCH if match.result else Kind.TURN)


def is_by_visits(state: MatchState) -> bool:
    match = state.match
    return _is_apart(state) and match.phase == "playing" and way_of(match.rules) == "daily"


def after_visit(old: MatchState, new: MatchState) -> frozenset[Seat]:
    """Who is left with a move, now that the other player has done all that they can."""
    return new.match.to_move if old.match.to_move - new.match.to_move else frozenset()


def _is_apart(state: MatchState) -> bool:
    return len(state.match.seats) == len(SEATS) and state.kind.apart


def _of_request(old: MatchState, new: MatchState) -> dict[Seat, Kind]:
    [request] = set(new.seat_requests.kept) - set(old.seat_requests.kept)
    if request.answer is None:
        return {other(request.seat): Kind.RETURN}
    if request.answer == "turned_away":
        return {}
    # Letting someone in may place the keys that the breaker was waiting for.
    called = dict.fromkeys(new.match.to_move - old.match.to_move, Kind.TURN)
    return called | {request.seat: Kind.NEWCOMER}


def of_waiting(state: MatchState, seat: Seat) -> Kind | None:
    """What the match wants of a player who may not have heard of it."""
    kinds = (Kind.RETURN, Kind.CALL_OFF, Kind.REMATCH, Kind.TURN) if _is_apart(state) else ()
    return next((kind for kind in kinds if _holds(kind, state, seat)), None)


def _timed_out(old: Match, new: Match) -> set[Seat]:
    """Whose flag has just fallen. They may owe a code now, which could lose them the match."""
    return {
        after.breaker
        for before, after in zip(old.rounds, new.rounds, strict=False)
        if after.ending == "out_of_time" and not before.ending
    }


def still_owed(notice: Notice, state: MatchState, seat: Seat) -> str | None:
    """The kind to send now, if any."""
    if Kind.NEWCOMER in (notice.kind, notice.replaced):  # who may well have moved by now
        return Kind.NEWCOMER
    if state.match.moves_made(seat) > notice.moves:
        return None
    kinds = filter(None, (notice.kind, notice.replaced))
    return next((kind for kind in kinds if _holds(kind, state, seat)), None)


def _holds(kind: str, state: MatchState, seat: Seat) -> bool:
    match = state.match
    if kind == Kind.INVITED:
        return match.result is None and seat not in match.seats
    if kind == Kind.JOINED:
        return match.result is None
    if kind == Kind.RESULT:
        return state.rematch is None
    if kind == Kind.RETURN:
        return state.seat_requests.waiting(other(seat), runtime.world().now()) is not None
    if kind == Kind.CALL_OFF:
        return match.calling_off == other(seat)
    return seat in match.to_move and (kind == Kind.REMATCH) == bool(match.result)
