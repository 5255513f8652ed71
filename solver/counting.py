"""How many codes are left after each row, asked again and again as a round goes on."""

import time
from collections import OrderedDict

from scoring.rules import Rules
from solver.candidates import Candidates
from solver.space import Clues, Space, space_of

REMEMBERED = 2048
FEW = 1500  # candidates worth keeping, so that the next row needn't start from scratch
BATCH_SECONDS = 0.05

_known: OrderedDict[tuple[Space, Clues], tuple[list[int], Candidates | None]] = OrderedDict()


def codes_left(rules: Rules, clues: Clues) -> list[int]:
    """How many codes are possible before the first row, and after each."""
    space = space_of(rules)
    counts, candidates = [space.size], None
    for rows in range(len(clues), 0, -1):
        if known := _known.get((space, clues[:rows])):
            counts, candidates = known
            break
    for rows in range(len(counts), len(clues) + 1):
        if candidates is None:
            candidates = Candidates.after(space, tuple(dict.fromkeys(clues[:rows])))
        else:
            candidates = candidates.narrowed(clues[rows - 1])
        counts = [*counts, len(candidates)]
        _known[space, clues[:rows]] = counts, candidates.copy() if len(candidates) <= FEW else None
        if len(_known) > REMEMBERED:
            _known.popitem(last=False)
    return counts


def codes_left_in_each(rounds: list[tuple[Rules, Clues]]) -> list[list[int]]:
    """For the first round, and as many more as there is time for, since other jobs may wait."""
    counts, until = [], time.process_time() + BATCH_SECONDS
    for rules, clues in rounds:
        counts.append(codes_left(rules, clues))
        if time.process_time() > until:
            break
    return counts
