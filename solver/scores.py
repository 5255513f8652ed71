"""Telling skill from luck: what the guesses cost, and what the keys gave.

For luck, each row's keys are drawn afresh from the codes then possible, and the rows still to play
are added up. A tie counts half. The mean is a little over 50, because a lucky round ends before its
luck evens out.
"""

import math
from typing import NamedTuple

import numpy as np

from solver.judge import rows_to_finish
from solver.space import Array

STEPS = 100  # to a row: whole numbers let equal luck tie exactly


class Draw(NamedTuple):
    """How the keys for one guess could fall, in steps of rows still to play, and how they did."""

    chances: Array
    fell: int


def skill(rows_lost: float, unaided: float = 1) -> int:
    """100, halved for every row lost. Only the `unaided` share of the rows earns any."""
    return round(100 * math.exp2(-rows_lost) * unaided)


def draw(sizes: Array, scale: float, answer: int) -> Draw:
    """From a guess's `part_sizes`, with `scale` candidates per sampled code."""
    steps = np.rint(STEPS * rows_to_finish(sizes * scale)).astype(int)
    steps[-1] = 0  # all black
    return Draw(np.bincount(steps, sizes / sizes.sum()), int(steps[answer]))


def luck(draws: list[Draw]) -> int:
    """How often in 100 the keys would have fallen worse, over all rows. A tie counts half."""
    chances = np.ones(1)
    for each in draws:
        chances = np.convolve(chances, each.chances)
    fell = sum(each.fell for each in draws)
    return round(100 * float(chances[fell + 1 :].sum() + chances[fell] / 2))
