"""Some keyed rows, and what is true of the codes that fit them."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from scoring.pegs import Pegs, code_symbols
from scoring.rules import Rules
from solver.claims import Claim
from solver.grid import count, grid_of
from solver.judge import rate
from solver.proofs import Prover
from solver.reasoning import Reasoner, Step
from solver.space import Clues, Packed, space_of

GUESSES_RATED, RATED_ON = 300, 2000
EXAMPLES = 50  # an analysis lists the codes if there are no more


class Position:
    def __init__(self, rules: Rules, clues: Clues) -> None:
        self.rules, self.clues, self.grid = rules, clues, grid_of(space_of(rules))
        self.rows = {clues.index(clue) + 1: clue for clue in clues}  # a repeat is left out
        self.prover = Prover(self.grid, tuple(self.rows.values()))
        self.all_rows = (1 << len(self.rows)) - 1
        self.codes = self.prover.left_by(self.all_rows)
        self.left = count(self.codes)

    @cached_property
    def tally(self) -> dict[Claim, int]:
        """How many of the codes hold each colour, anywhere and in each hole."""
        tally = dict[Claim, int]()
        both = np.empty_like(self.codes)  # fresh memory costs more than the sums
        for hole in (None, *range(1, self.rules.pegs + 1)):
            for colour in code_symbols(self.rules):
                np.bitwise_and(self.codes, self.grid.holding(colour, hole), out=both)
                tally[Claim("at" if hole else "present", colour, hole)] = count(both)
        return tally

    @cached_property
    def examples(self) -> list[Pegs]:
        """Some of the codes, or all if there are few."""
        return [self.grid.space.unpack(code) for code in self._sample[:EXAMPLES]]

    @cached_property
    def _sample(self) -> Packed:
        return self.grid.sample(self.codes, RATED_ON, np.random.default_rng(0))

    def is_certain(self, claim: Claim) -> bool:
        return self.tally.get(claim) == self.left or self.tally.get(claim.opposite()) == 0

    def certain(self) -> list[Claim]:
        """The easiest first: what is absent, what is present, and then where. Without what the
        rules alone say."""
        absent = [claim.opposite() for claim in self.tally if claim.hole is None]
        claims = filter(self.is_certain, [*absent, *self.tally])
        return [claim for claim in claims if not self.prover.proves(claim, 0)]

    def good_guess(self) -> Pegs:
        """The coach's suggestion: a code that fits, and tells much if it is wrong."""
        space, guesses = self.grid.space, self._sample[:GUESSES_RATED]
        return space.unpack(guesses[rate(space, guesses, self._sample, self.left).argmin()])

    def reasoner(self, noted: Iterable[Claim] = ()) -> Reasoner:
        return Reasoner(self.rules, self.rows, self.examples, noted)

    def reasoning(self, reasoner: Reasoner | None = None) -> list[Step]:
        """The steps to all that is certain. With one code left, that is the code."""
        reasoner = reasoner or self.reasoner()
        if self.left > 1:
            return reasoner.explain(self.certain())
        places = [Claim("at", colour, hole) for hole, colour in enumerate(self.examples[0], 1)]
        return reasoner.explain(places)
