"""Playing against the clock: charging moves, falling flags, and claiming an abandoned match.

The moves themselves know no clock, and are passed through `timed`. `untimed` has the seats whose
moves take no time, such as a computer's.
"""

from collections.abc import Callable, Container
from dataclasses import replace

from scoring import endings, play
from scoring.clock import GRACE, Clock
from scoring.match import Match
from scoring.refusal import N_, Refusal
from scoring.round import Round
from scoring.seats import Seat, other


def is_running(round: Round) -> bool:
    """From the keys of row 1 on, whenever the breaker is to guess."""
    return round.clock.since is not None and round.phase == "guessing" and bool(round.rows)


def time_left(round: Round, now: float) -> float | None:
    return max(0, round.rules.clock - _used(round, now)) if round.rules.clock else None


def deadline(round: Round) -> float | None:
    """When its flag falls, unless a row comes first."""
    if round.clock.since is None or not is_running(round):
        return None
    return round.clock.since + round.rules.clock - round.clock.used + GRACE


def claim_in(round: Round, now: float) -> float | None:
    """Seconds until the code or first row that is owed here lets the other player claim."""
    if round.clock.since is None or round.rows or round.ending:
        return None
    return round.rules.clock - round.clock.waited(now)


def timed(
    match: Match, move: Callable[[Match], Match], now: float, untimed: Container[Seat] = ()
) -> Match:
    """Make a move at that time. A resend still returns the very same match."""
    # Charged first, since the time used may decide the match that this move ends.
    charged = replace(match, rounds=tuple(_charged(round, now) for round in match.rounds))
    moved = move(charged)
    if moved is charged:
        return match
    rounds = list(moved.rounds)
    for place, (old, offered) in enumerate(zip(match.rounds, charged.rounds, strict=True)):
        new = rounds[place]
        if new is offered:
            rounds[place] = old
        elif (new.phase, new.rows) == (old.phase, old.rows):  # it waits for the same move
            rounds[place] = replace(new, clock=old.clock)
        elif _is_overdue(old, now) and new.ending not in ("out_of_time", "closed"):
            raise Refusal("not_allowed", N_("The time for this code has run out."))
    return started(replace(moved, rounds=tuple(rounds)), now, untimed)


def started(match: Match, now: float, untimed: Container[Seat] = ()) -> Match:
    """Start timing each move that has just become due."""
    rounds = tuple(
        replace(round, clock=Clock(round.clock.used, now))
        if round.clock.since is None and _is_timed(round, untimed)
        else round
        for round in match.rounds
    )
    return match if rounds == match.rounds else replace(match, rounds=rounds)


def end_timed_out_rounds(match: Match, now: float, untimed: Container[Seat] = ()) -> Match:
    """End the rounds whose time has run out. The very same match if there are none."""
    overdue = [round.number for round in match.rounds if _is_overdue(round, now)]

    def fall(match: Match) -> Match:
        for number in overdue:
            match = play.run_out_of_time(match, number)
        return match

    return timed(match, fall, now, untimed)


def claim(match: Match, seat: Seat, now: float) -> Match:
    """Take the match from a player who has kept this one waiting for longer than the clock."""
    waits = (claim_in(round, now) for round in match.rounds if round.to_move == other(seat))
    if not match.result and not any(wait is not None and wait < 0 for wait in waits):
        message = N_(
            "You can claim a timed match once the other player has owed a code or a first row"
            " for longer than the clock."
        )
        raise Refusal("not_allowed", message)
    return timed(match, lambda match: endings.abandon(match, other(seat)), now)


def _is_timed(round: Round, untimed: Container[Seat]) -> bool:
    if not round.rules.clock or round.phase not in ("coding", "guessing"):
        return False
    if round.rows:
        return round.breaker not in untimed
    # A code or first row is timed only for a claim, which takes two people.
    return round.maker is not None and round.maker not in untimed and round.breaker not in untimed


def _is_overdue(round: Round, now: float) -> bool:
    return (due := deadline(round)) is not None and now >= due


def _used(round: Round, now: float) -> float:
    """With what was used of the grace, or each further row would get it anew."""
    running = round.clock.waited(now) if is_running(round) else 0
    return min(round.clock.used + running, round.rules.clock + GRACE)


def _charged(round: Round, now: float) -> Round:
    return round if round.clock.since is None else replace(round, clock=Clock(_used(round, now)))
