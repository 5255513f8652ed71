"""A code is sealed while its breaker may be acting for its maker: on a shared device, or through a
browser that the breaker has let into the maker's seat. No command may then test it."""

from games.match.state import MatchState
from games.protocol import incoming
from scoring.refusal import N_, Refusal
from scoring.round import Round
from scoring.seats import Seat


def hidden_by(state: MatchState, seat: Seat) -> Round | None:
    """The open round whose code this seat has hidden."""
    rounds = state.match.rounds[-2:]
    return next((r for r in rounds if r.maker == seat and r.code and not r.ending), None)


def _is_sealed(state: MatchState, seat: Seat, number: int) -> bool:
    if state.kind.shared_device or number == state.sealed_round:
        last = state.match.rounds[-1] if state.match.rounds else None
        return last is not None and (last.number, last.phase) == (number, "guessing")
    round = hidden_by(state, seat)
    return round is not None and round.number == number == state.sealed_seats.get(seat)


def would_test_a_code(state: MatchState, seat: Seat, move: incoming.Move) -> bool:
    """Such a command is taken for a resend, whatever its code."""
    return isinstance(move, incoming.SetCode) and _is_sealed(state, seat, move.round)


def keep_keys_automatic(state: MatchState, seat: Seat, move: incoming.Move) -> None:
    if isinstance(move, incoming.HandKeys) and _is_sealed(state, seat, move.round):
        raise Refusal("not_allowed", N_("The keys of this round stay automatic."))
