"""One match leads to the next."""

from dataclasses import replace

from scoring.match import Match, Proposal
from scoring.refusal import N_, Refusal
from scoring.rules import Rules
from scoring.seats import Seat


def ask(match: Match, seat: Seat, rules: Rules) -> Match:
    """Ask for a rematch, in place of this seat's earlier offer."""
    if match.result is None or match.result.ending == "cancelled":
        raise Refusal("not_allowed", N_("A rematch needs a finished match."))
    offer = Proposal(seat, rules)
    if offer in match.rematch_offers:
        return match
    _require_unstarted(match)
    theirs = (other for other in match.rematch_offers if other.by != seat)
    return replace(match, rematch_offers=(*theirs, offer))


def first_maker(match: Match) -> Seat | None:
    """Whoever broke second breaks first next time. None if nobody got to break."""
    return match.rounds[0].breaker if match.rounds else None


def decline(match: Match) -> Match:
    """Withdraw or turn down whatever is on offer."""
    _require_unstarted(match)
    return replace(match, rematch_offers=()) if match.rematch_offers else match


def _require_unstarted(match: Match) -> None:
    if match.rematch_rules:
        raise Refusal("stale", N_("The rematch has started already."))
