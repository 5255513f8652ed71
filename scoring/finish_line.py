"""What an open round can still do to the match.

A result is certain if it holds even when all else goes the other way. So the match is played out
twice: once with every other round as bad as it can be for this breaker, and once as good.
Nobody resigns or claims the match in either.
"""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from scoring import track, verdict
from scoring.match import Match
from scoring.round import Round, rows_charged
from scoring.rules import Rules
from scoring.seats import Seat, other
from scoring.verdict import Standing


class Stakes(NamedTuple):
    wins_by: int | None = None  # solving by this row wins the match, whatever else happens
    missed_line: int | None = None  # that row, once it has been played in vain
    loses_after: int | None = None  # not solving by this row, which may be 0, loses the match


class _Side(NamedTuple):
    standing: Standing
    clock: int  # the most that a round can add to its time
    rows: int | None = None  # played in its open round, if it has one
    time_left: float = 0  # in that round

    def after(self, rules: Rules, solving_row: int | None, slowly: bool) -> "_Side":
        """After its open round, or its next. No clock runs until row 1 has its keys."""
        holes, rows, seconds = self.standing
        if rules.scoring == "track":
            holes += track.holes(solving_row)
        if slowly and (solving_row or rules.rows) > 1:
            more = self.clock if self.rows is None else self.time_left
            seconds = round(seconds + more, 6)  # so that two full clocks are equal
        return _Side(Standing(holes, rows + rows_charged(rules, solving_row), seconds), self.clock)

    def after_extreme(self, rules: Rules, best: bool) -> "_Side":
        return self.after(rules, (self.rows or 0) + 1 if best else None, slowly=not best)


def stakes(match: Match, round: Round, untimed: Container[Seat] = ()) -> Stakes:
    """`untimed` has the seats whose moves take no time."""
    if round.ending:
        return Stakes()
    if match.solo:
        return Stakes(wins_by=round.rules.rows, loses_after=round.rules.rows)
    own, theirs = (_side(match, seat, untimed) for seat in (round.breaker, other(round.breaker)))
    line, loses_after = _lines(match.rules, len(match.rounds), own._replace(rows=0), theirs)
    if line > len(round.rows):
        return Stakes(line, None, loses_after)
    return Stakes(None, line or None, loses_after)


def _side(match: Match, seat: Seat, untimed: Container[Seat]) -> _Side:
    standing, clock = verdict.standing(match, seat), 0 if seat in untimed else match.rules.clock
    for round in match.rounds[-2:]:
        if round.breaker == seat and not round.ending:
            return _Side(standing, clock, len(round.rows), max(0, clock - round.clock.used))
    return _Side(standing, clock)


@lru_cache(4096)  # every view asks, and without a clock its own rows change nothing
def _lines(rules: Rules, opened: int, own: _Side, theirs: _Side) -> tuple[int, int | None]:
    """The last row that is sure to win, or 0; and the last that isn't sure to lose, if any is."""

    def lead(solving_row: int | None, lucky: bool) -> int:
        solved = own.after(rules, solving_row, slowly=not lucky)
        return _played_out(rules, opened, solved, theirs, lucky)

    rows = range(rules.rows, 0, -1)
    wins_by = next((row for row in rows if lead(row, lucky=False) > 0), 0)
    if lead(None, lucky=True) >= 0:
        return wins_by, None
    return wins_by, next((row for row in rows if lead(row, lucky=True) >= 0), 0)


def _played_out(rules: Rules, rounds: int, own: _Side, theirs: _Side, lucky: bool) -> int:
    """1 for a win, 0 for a draw and -1 for a loss."""
    if theirs.rows is not None:
        theirs = theirs.after_extreme(rules, best=not lucky)
    own_turn = False
    while not verdict.is_decided(rules, rounds, max(own.standing.holes, theirs.standing.holes)):
        if own_turn:
            own = own.after_extreme(rules, best=lucky)
        else:
            theirs = theirs.after_extreme(rules, best=not lucky)
        rounds, own_turn = rounds + 1, not own_turn
    ours, others = own.standing.rank, theirs.standing.rank
    return (ours > others) - (ours < others)
