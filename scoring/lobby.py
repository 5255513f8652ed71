"""From an invitation to the first round. The caller tosses the coin."""

from collections.abc import Iterable
from dataclasses import replace

from scoring.match import Match, Proposal
from scoring.pegs import Pegs
from scoring.play import guess, next_rounds
from scoring.refusal import N_, Refusal
from scoring.round import Round
from scoring.rules import Rules
from scoring.seats import SEATS, Seat, other

MOST_PROPOSALS = 200


def invite(host: Seat, rules: Rules) -> Match:
    return Match((Proposal(host, rules),), frozenset({host}))


def start_solo(seat: Seat, rules: Rules, code: Pegs) -> Match:
    rules = replace(solo_rules(seat, rules), keys="automatic")
    return replace(invite(seat, rules), rounds=(Round(rules, 1, None, seat, code, auto_keys=True),))


def start_practice(
    seat: Seat, rules: Rules, code: Pegs, played: Iterable[Pegs], now: float
) -> Match:
    """A solo game with no clock and no maker to escape, whose first rows are played already."""
    match = start_solo(seat, replace(rules, clock=0, escape=False), code)
    for row, pegs in enumerate(played, 1):
        match = guess(match, seat, 1, row, pegs, now)
    return match


def solo_rules(seat: Seat, rules: Rules) -> Rules:
    """With nobody to be even with, an easier board is simply the board."""
    return replace(rules.for_breaker(seat), handicap=None, coach="nobody")


def start_agreed(host: Seat, rules: Rules, first_maker: Seat) -> Match:
    return agree(join(invite(host, rules)), other(host), 1, first_maker)


def join(match: Match) -> Match:
    """Seat the guest, in the seat that the host left."""
    if match.solo or other(match.host) in match.seats:
        raise Refusal("match_full", N_("Both seats are taken. You can watch."))
    if match.result:
        raise Refusal("not_allowed", N_("This invitation was cancelled."))
    return replace(match, seats=frozenset(SEATS), calling_off=None)


def propose(match: Match, seat: Seat, replaces: int, rules: Rules) -> Match:
    proposal = Proposal(seat, rules)
    if 1 <= replaces < len(match.proposals):
        if match.proposals[replaces] != proposal:
            raise _overtaken()
        return match
    _require_current(match, replaces)
    if len(match.proposals) >= MOST_PROPOSALS:
        raise Refusal("not_allowed", N_("Too many proposals. Agree, or start a new match."))
    return replace(match, proposals=(*match.proposals, proposal), calling_off=None)


def agree(match: Match, seat: Seat, proposal: int, first_maker: Seat) -> Match:
    if proposal == len(match.proposals) and seat in match.agreed:
        return match
    _require_current(match, proposal)
    return replace(match, rounds=next_rounds(match.rules, 1, first_maker), calling_off=None)


def _require_current(match: Match, proposal: int) -> None:
    if match.phase != "lobby":
        raise Refusal("not_allowed", N_("The rules can’t change any more."))
    if proposal != len(match.proposals):
        raise _overtaken()


def _overtaken() -> Refusal:
    return Refusal("stale", N_("Other rules were proposed meanwhile. Have a look at them."))
