"""A code is sealed while its breaker may be acting for its maker: on a shared device, or through a
browser that the breaker has let into the maker's seat. No command may then test it."""

from games import protocol
from games.match.table import Table
from scoring.refusal import N_, Refusal
from scoring.round import Round
from scoring.seats import Seat


def hidden_by(table: Table, seat: Seat) -> Round | None:
    """The open round whose code this seat has hidden."""
    rounds = table.match.rounds[-2:]
    return next((r for r in rounds if r.maker == seat and r.code and not r.ending), None)


def _is_sealed(table: Table, seat: Seat, number: int) -> bool:
    if table.shared or number == table.sealed_round:
        last = table.match.rounds[-1] if table.match.rounds else None
        return last is not None and (last.number, last.phase) == (number, "guessing")
    round = hidden_by(table, seat)
    return round is not None and round.number == number == table.sealed_seats.get(seat)


def would_test_a_code(table: Table, seat: Seat, move: protocol.Move) -> bool:
    """Such a command is taken for a resend, whatever its code."""
    return isinstance(move, protocol.SetCode) and _is_sealed(table, seat, move.round)


def keep_keys_automatic(table: Table, seat: Seat, move: protocol.Move) -> None:
    if isinstance(move, protocol.HandKeys) and _is_sealed(table, seat, move.round):
        raise Refusal("not_allowed", N_("The keys of this round stay automatic."))
