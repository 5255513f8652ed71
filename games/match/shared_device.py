"""A match that two people play on one device, which holds one seat and acts for both."""

from dataclasses import replace

from games.match import kinds
from games.match.state import MatchState
from games.protocol import incoming
from scoring import play
from scoring.clock import Clock
from scoring.match import Match
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat


def in_hand(match: Match) -> Seat:
    """Who has the device: whoever is to move, and at the end whoever broke last."""
    return match.rounds[-1].to_move or match.rounds[-1].breaker


def movers(match: Match, move: incoming.Move) -> tuple[Seat, ...]:
    """Whose command this is. It must not depend on whose turn it is, or a resend would change
    hands. What two players have to agree on is asked by both."""
    match move:
        case incoming.SetCode():
            return (play.opened_round(match, move.round).maker or match.host,)
        case incoming.Guess() | incoming.GiveUp() | incoming.AskHint():
            return (play.opened_round(match, move.round).breaker,)
        case incoming.Resign(seat=seat) if seat:
            return (seat,)
        case incoming.Resign():
            raise Refusal("bad_message", N_("On a shared device, say which seat resigns."))
        case incoming.Claim():
            raise Refusal("not_allowed", N_("On a shared device, nobody can claim the match."))
    return SEATS


def split(state: MatchState) -> MatchState:
    """One player moves to a device of their own. Either of them may be holding either device
    just then, so a code that is hidden already stays out of sight for its maker too."""
    *earlier, last = state.match.rounds
    if not last.rows:  # nobody was warned of a claim, so the wait for one begins anew
        last = replace(last, clock=Clock())
    match = replace(state.match, rounds=(*earlier, last))
    sealed = last.number if last.code else 0
    return replace(state, match=match, kind=kinds.MOVED_APART, sealed_round=sealed)
