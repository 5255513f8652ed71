"""Finding good guesses among more than can be tried."""

from functools import lru_cache

import numpy as np

from solver.candidates import Candidates
from solver.judge import rate
from solver.space import Packed, Space, shaped

GUESS_OVERHEAD = 60  # judging a guess at all costs about as much as so many more codes
GENERATIONS = 4
PARENTS = 8


@lru_cache(maxsize=4)
def every_guess(space: Space) -> Packed:
    free = shaped(space.pegs, space.colours, space.pegs, space.blanks)
    return np.sort(Candidates.after(free, ()).codes)


def shortlist(candidates: Candidates, effort: int, rng: np.random.Generator) -> Packed:
    """Guesses, the best first, for about `effort` comparisons of a guess with a code."""
    space, left = candidates.space, len(candidates)
    if space.symbols**space.pegs * (left + GUESS_OVERHEAD) <= effort:
        return ranked(candidates, every_guess(space), candidates.codes)
    codes = candidates.sample(int(effort**0.5), rng)
    batch = max(16, effort // (len(codes) + GUESS_OVERHEAD) // (GENERATIONS + 2))
    guesses = ranked(candidates, candidates.sample(batch, rng), codes)
    for _ in range(GENERATIONS):
        best = guesses[: batch // 8]
        children = _mutated(space, best[:PARENTS], batch, rng)
        guesses = ranked(candidates, np.union1d(best, children), codes)
    if len(codes) < left:  # the leaders were partly lucky in that sample: try them on a fresh one
        finalists = guesses[: batch // 8]
        return ranked(candidates, finalists, candidates.sample(8 * len(codes), rng))
    return guesses


def ranked(candidates: Candidates, guesses: Packed, codes: Packed) -> Packed:
    rows = rate(candidates.space, guesses, codes, len(candidates))
    return guesses[np.argsort(rows, kind="stable")]


def _mutated(space: Space, parents: Packed, count: int, rng: np.random.Generator) -> Packed:
    """Copies of the parents with some holes recoloured and some swapped."""
    children, each = space.split(rng.choice(parents, count)), np.arange(count)
    for chance in (0.6, 0.25):
        some = each[rng.random(count) < chance]
        a, b, c = rng.integers(space.pegs, size=(3, count))
        children[some, c[some]] = rng.integers(space.symbols, size=len(some))
        some = each[rng.random(count) < chance]
        children[some, a[some]], children[some, b[some]] = (
            children[some, b[some]],
            children[some, a[some]],
        )
    return space.join(children[(children != space.colours).any(axis=1)])
