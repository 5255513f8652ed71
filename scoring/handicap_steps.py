"""The three named steps of a handicap. `benchmarks.handicap` measures what each is worth."""

from typing import NamedTuple


class Step(NamedTuple):
    fewer_pegs: int
    fewer_colours: int
    head_start: int


# By the match's scoring. Without a track there is no head start, so the board does all the work.
STEPS = {
    "track": (Step(0, 0, 6), Step(1, 2, 0), Step(1, 2, 6)),
    "fewest": (Step(1, 1, 0), Step(1, 2, 0), Step(1, 3, 0)),
}
