"""What a guess costs beside the expert's, in rows on average."""

import numpy as np

from solver.candidates import Candidates
from solver.judge import rows_after
from solver.lookahead import Lookahead
from solver.shortlist import shortlist
from solver.space import Array, Packed

WASTED = 1.0  # no guess costs more than its own row, since the expert's can still follow it
PLAYED_OUT_UP_TO = 1500  # candidates in row 1, half as many in row 2, and so on
PROBES, PROBES_EFFORT, WIDTH = 200, 500_000, 2


def rows_lost(
    candidates: Candidates, both: Packed, sizes: Array, row: int, rng: np.random.Generator
) -> float:
    """`both` are the guess and the expert's, and `sizes` their `part_sizes`, of all the
    candidates or of a sample. The result is rounded as it is shown."""
    if np.count_nonzero(sizes[0]) == 1 and not sizes[0, -1]:  # its keys were known beforehand
        return WASTED
    if np.array_equal(*sizes):  # as good as the same guess, which playing out would only blur
        return 0.0
    if len(candidates) * row <= PLAYED_OUT_UP_TO:
        rows, best_rows = _played_out(candidates, both, rng)
    else:
        scale = len(candidates) / sizes[0].sum()
        rows, best_rows = rows_after(sizes, scale).tolist()
    return round(min(max(0.0, rows - best_rows), WASTED), 2)


def _played_out(candidates: Candidates, guesses: Packed, rng: np.random.Generator) -> list[float]:
    """The mean rows after each guess. Unlike the rating, this sees which parts are hard to split,
    and that is about a fifth of what a careful player loses."""
    probes = shortlist(candidates, PROBES_EFFORT, rng)[:PROBES]
    search = Lookahead(candidates.space, np.union1d(probes, guesses), candidates.codes, WIDTH)
    numbers = [search.guesses.tolist().index(guess) for guess in guesses.tolist()]
    splits = [search.parts(search.everything, number).values() for number in numbers]
    return [sum(search.best(part)[0] for part in parts) / len(candidates) for parts in splits]
