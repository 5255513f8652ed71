"""The page's way to turn a named step into a handicap, for checking the steps and the page."""

from scoring.handicap_steps import Step
from scoring.rules import RANGES, Handicap, Rules
from scoring.seats import Seat


def handicap_of(step: Step, rules: Rules, seat: Seat) -> Handicap:
    """The step under these rules, as far as their board can shrink."""
    pegs = max(rules.pegs - step.fewer_pegs, RANGES["pegs"][0])
    needed = 0 if rules.blanks else -(-pegs // rules.max_same)
    colours = max(rules.colours - step.fewer_colours, RANGES["colours"][0], needed)
    return Handicap(seat, pegs, colours, step.head_start)
