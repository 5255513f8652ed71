"""The ways to stop a match before it is played out."""

from dataclasses import replace

from scoring.match import Match, Result
from scoring.refusal import N_, Refusal
from scoring.seats import Seat, other

LAPSE_DAYS = 7


def resign(match: Match, seat: Seat) -> Match:
    if not match.rounds:
        raise Refusal("not_allowed", N_("The match hasn’t started."))
    return _ended(match, Result("nobody" if match.solo else other(seat), "resigned"))


def abandon(match: Match, seat: Seat) -> Match:
    """`timing.claim` says when a seat has."""
    return _ended(match, Result(other(seat), "abandoned"))


def can_lapse(owed_since: float | None, now: float) -> bool:
    """`owed_since` is when the other player's move fell due, if they owe one."""
    return owed_since is not None and now - owed_since >= LAPSE_DAYS * 24 * 3600


def lapse(match: Match, owed_since: float | None, now: float) -> Match:
    if not (match.result or can_lapse(owed_since, now)):
        message = N_("A match can lapse once the other player has owed a move for %(days)s days.")
        raise Refusal("not_allowed", message, days=LAPSE_DAYS)
    return _ended(match, Result("nobody", "lapsed"))


def call_off(match: Match, seat: Seat) -> Match:
    """Ask to call the match off. Any move withdraws the request."""
    if match.result or match.solo or match.calling_off == other(seat):
        return _ended(match, Result("nobody", "called_off"))
    return match if match.calling_off == seat else replace(match, calling_off=seat)


def cancel(match: Match) -> Match:
    """Withdraw an invitation that nobody took."""
    if match.solo or len(match.seats) > 1:
        raise Refusal("not_allowed", N_("Only an invitation that nobody took can be cancelled."))
    return leave(match)


def leave(match: Match) -> Match:
    """Walk out of the lobby, whether or not the other seat is taken."""
    if match.rounds:
        raise Refusal("not_allowed", N_("The match has started already."))
    return _ended(match, Result("nobody", "cancelled"))


def play_on(match: Match) -> Match:
    """Withdraw or decline a request to call the match off."""
    return replace(match, calling_off=None) if match.calling_off else match


def _ended(match: Match, result: Result) -> Match:
    if match.result == result:
        return match
    if match.result:
        raise Refusal("not_allowed", N_("The match is over."))
    rounds = tuple(round.closed() for round in match.rounds)
    return replace(match, rounds=rounds, calling_off=None, result=result)
