"""How good a guess is, by the parts into which its keys split the candidates."""

import numpy as np

from solver.space import CHUNK, Array, Packed, Space


def part_sizes(space: Space, answers: Array) -> Array:
    """For each guess's row of answers, how many codes give each answer."""
    sizes = np.empty((len(answers), space.answers), np.int32)
    step = max(1, CHUNK // max(answers.shape[1], space.answers))
    for start in range(0, len(answers), step):
        some = answers[start : start + step]
        cells = some + (space.answers * np.arange(len(some)))[:, None]
        counts = np.bincount(cells.ravel(), minlength=len(some) * space.answers)
        sizes[start : start + step] = counts.reshape(-1, space.answers)
    return sizes


def rows_to_finish(left: Array) -> Array:
    """Roughly the mean rows that good play needs for so many candidates.

    Exact for 1, close for 2 and 3, then growing like their entropy. Unlike entropy alone, it
    knows the worth of a chance to win now.
    """
    left = np.maximum(left, 1)
    rows: Array = 1 + 0.5 * (1 - 1 / left) + 0.34 * np.log(left)
    return rows


def rows_after(sizes: Array, scale: float = 1) -> Array:
    """The mean rows still needed after each guess. `scale` is candidates per sampled code."""
    counts = np.arange(sizes[0].sum() + 1)
    weighted = (counts * rows_to_finish(counts * scale) / counts[-1]).astype(np.float32)
    rows: Array = weighted.take(sizes[:, :-1]).sum(axis=1)  # the last answer is all black
    return rows


def rate(space: Space, guesses: Packed, codes: Packed, left: int) -> Array:
    """`rows_after` for each guess, from `codes`: the `left` candidates, or a sample of them."""
    return rows_after(part_sizes(space, space.answers_to(guesses, codes)), left / len(codes))
