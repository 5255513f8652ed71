"""The three named steps of a handicap. `benchmarks.handicap` measures what each is worth."""

from typing import NamedTuple

from scoring.rules import RANGES, Handicap, Rules
from scoring.seats import Seat


class Step(NamedTuple):
    fewer_pegs: int
    fewer_colours: int
    head_start: int


# By the match's scoring. Without a track there is no head start, so the board does all the work.
STEPS = {
    "track": (Step(0, 0, 6), Step(1, 2, 0), Step(1, 2, 6)),
    "fewest": (Step(1, 1, 0), Step(1, 2, 0), Step(1, 3, 0)),
}


def handicap_of(step: Step, rules: Rules, seat: Seat) -> Handicap:
    """The step under these rules, as far as their board can shrink."""
    pegs = max(rules.pegs - step.fewer_pegs, RANGES["pegs"][0])
    needed = 0 if rules.blanks else -(-pegs // rules.max_same)
    colours = max(rules.colours - step.fewer_colours, RANGES["colours"][0], needed)
    return Handicap(seat, pegs, colours, step.head_start)
