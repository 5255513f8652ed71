"""The moves of a match in play.

The role is checked before anything else. Otherwise the breaker could test codes for free, by
sending the maker's moves and reading the refusals.
"""

from collections.abc import Container
from dataclasses import replace

from scoring.keys import Keys
from scoring.match import Match, Result
from scoring.pegs import Pegs
from scoring.refusal import N_, Refusal
from scoring.round import Round
from scoring.rules import Rules
from scoring.seats import Seat, other
from scoring.verdict import winner


def set_code(match: Match, seat: Seat, number: int, code: Pegs) -> Match:
    return _after(match, as_maker(match, seat, number).set_code(code))


def guess(match: Match, seat: Seat, number: int, row: int, pegs: Pegs, now: float) -> Match:
    return _after(match, as_breaker(match, seat, number).guess(row, pegs, now))


def place_keys(match: Match, seat: Seat, number: int, row: int, keys: Keys) -> Match:
    return _after(match, as_maker(match, seat, number).place_keys(row, keys))


def hand_over_keys(
    match: Match, seat: Seat, number: int, now: float, maker_away: bool = False
) -> Match:
    return _after(match, opened_round(match, number).hand_over_keys(seat, now, maker_away))


def take_back_keys(match: Match, seat: Seat, number: int) -> Match:
    return _after(match, as_maker(match, seat, number).take_back_keys())


def give_up(match: Match, seat: Seat, number: int) -> Match:
    return _after(match, as_breaker(match, seat, number).give_up())


def keep_spare(match: Match, seat: Seat, number: int, code: Pegs) -> Match:
    return _after_aside(match, as_maker(match, seat, number).keep_spare(code))


def let_play(match: Match, seat: Seat, number: int, row: int, computers: Container[Seat]) -> Match:
    round = as_maker(match, seat, number)
    if round.breaker not in computers:
        raise Refusal("not_allowed", N_("Only a computer can be asked to wait."))
    return _after(match, round.let_play(row))


def count_hint(match: Match, seat: Seat, number: int, row: int, coached: Container[Seat]) -> Match:
    round = as_breaker(match, seat, number)
    if seat not in coached:
        raise Refusal("not_allowed", N_("The rules of this match give you no hints."))
    return _after_aside(match, round.count_hint(row))


def run_out_of_time(match: Match, number: int) -> Match:
    return _after(match, opened_round(match, number).out_of_time())


def opened_round(match: Match, number: int) -> Round:
    if not 1 <= number <= len(match.rounds):
        raise Refusal("not_allowed", N_("Round %(round)s hasn’t started."), round=number)
    return match.rounds[number - 1]


def as_maker(match: Match, seat: Seat, number: int) -> Round:
    round = opened_round(match, number)
    if round.maker != seat:
        raise Refusal("not_allowed", N_("Only the maker of this round’s code can do that."))
    return round


def as_breaker(match: Match, seat: Seat, number: int) -> Round:
    round = opened_round(match, number)
    if round.breaker != seat:
        raise Refusal("not_allowed", N_("Only the breaker of this round’s code can do that."))
    return round


def next_rounds(rules: Rules, number: int, maker: Seat) -> tuple[Round, ...]:
    """The round that opens next, or the pair of them when both play at once."""
    breakers = (other(maker), maker) if rules.together else (other(maker),)
    automatic = rules.keys == "automatic"
    return tuple(
        Round(rules.for_breaker(seat), number + offset, other(seat), seat, auto_keys=automatic)
        for offset, seat in enumerate(breakers)
    )


def _after_aside(match: Match, round: Round) -> Match:
    """After what is no move: a request to call the match off still stands."""
    changed = _after(match, round)
    return match if changed is match else replace(changed, calling_off=match.calling_off)


def _after(match: Match, round: Round) -> Match:
    if round is match.rounds[round.number - 1]:
        return match
    rounds = (*match.rounds[: round.number - 1], round, *match.rounds[round.number :])
    match = replace(match, rounds=rounds, calling_off=None)
    if not all(round.ending for round in rounds):
        return match
    if won := winner(match):
        return replace(match, result=Result(won, "played"))
    opening = next_rounds(match.rules, len(rounds) + 1, maker=rounds[-1].breaker)
    return replace(match, rounds=rounds + opening)
