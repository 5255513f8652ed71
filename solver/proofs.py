"""The fewest rows that prove a claim about the code.

Rows prove a claim if they rule out every code of which it is false. So a proof must hold one of
the rows that each such *counterexample* contradicts, and the search tries only those. A choice of
rows is an integer, a bit a row.
"""

from collections.abc import Iterator

import numpy as np

from scoring.pegs import Pegs
from solver.claims import Claim
from solver.grid import Bits, Grid
from solver.space import Clues

ALWAYS_SOUGHT = 2  # rows: a proof this short is never missed
# For longer ones. Work is counted rather than timed, so that a position always has the same hint.
MOST_STEPS = 4000
MOST_SCANS = 200
NARROWED_FROM = 2048  # words of counterexamples, among which a telling one is sought


class Prover:
    def __init__(self, grid: Grid, clues: Clues) -> None:
        self.grid = grid
        self._everything = grid.everything()
        self._fitting = [grid.fitting(clue) for clue in clues]
        self._steps = self._scans = 0
        # Codes met so far, with the rows that each contradicts. One refutes many claims.
        self._met: list[tuple[Pegs, int]] = []
        self._objections: dict[Claim, list[int]] = {}

    def left_by(self, rows: int) -> Bits:
        return self._narrow(self._everything.copy(), rows)

    def proves(self, claim: Claim, rows: int) -> bool:
        return not self._objections_to(claim, rows)

    def proof(self, claim: Claim, among: int, size: int) -> int | None:
        """At most so many of these rows that prove a claim, if any do and the work allows."""
        return self._extended(claim, 0, among, size)

    def spent(self, size: int) -> bool:
        """Whether the search for proofs of this size has been given up."""
        return size > ALWAYS_SOUGHT and (self._steps > MOST_STEPS or self._scans > MOST_SCANS)

    def any_proof(self, claim: Claim, among: int) -> int:
        """Some of these rows that prove a claim, with none to spare, though fewer others might."""
        rows = 0
        while objections := self._objections_to(claim, rows):
            answered = {row: sum(each >> row & 1 for each in objections) for row in each_row(among)}
            rows |= 1 << max(answered, key=answered.__getitem__)
        for row in each_row(rows):
            if self.proves(claim, rows & ~(1 << row)):
                rows &= ~(1 << row)
        return rows

    def _extended(self, claim: Claim, rows: int, among: int, size: int) -> int | None:
        if self.spent(size):
            return None
        self._steps += 1
        objections, room = self._objections_to(claim, rows), size - rows.bit_count()
        if not objections:
            return rows
        if room == 0:
            return None
        choices = min((each & among for each in objections), key=int.bit_count)
        if room == 1:
            for each in objections:
                choices &= each
        for row in each_row(choices):
            among &= ~(1 << row)
            if found := self._extended(claim, rows | 1 << row, among, size):
                return found
        return None

    def _objections_to(self, claim: Claim, rows: int) -> list[int]:
        """For some counterexamples that these rows leave, the rows that would rule each out."""
        if claim not in self._objections:
            self._objections[claim] = [by for code, by in self._met if not claim.true_of(code)]
        if standing := [each for each in self._objections[claim] if not each & rows]:
            return standing
        found = self._counterexample(claim, rows)
        if found is None:
            return []
        self._met.append(found)
        for other, objections in self._objections.items():
            if not other.true_of(found[0]):
                objections.append(found[1])
        return [found[1]]

    def _counterexample(self, claim: Claim, rows: int) -> tuple[Pegs, int] | None:
        """One that fits these rows and many others, so that it leaves few to choose from."""
        self._scans += 1
        codes = self.grid.holding(claim.colour, claim.hole)
        if claim.kind in ("present", "at"):
            np.invert(codes, out=codes)
        words = np.flatnonzero(self._narrow(codes, rows) != 0)
        if len(words) == 0:
            return None
        words = words[:: len(words) // NARROWED_FROM + 1]
        codes, contradicted = codes[words], 0
        for turn in range(len(self._fitting)):
            row = (turn + self._scans) % len(self._fitting)  # another row leads each time
            fitting = codes & self._fitting[row].take(words)
            kept = fitting.nonzero()[0]
            if len(kept):
                words, codes = words[kept], fitting[kept]
            else:
                contradicted |= 1 << row
        code = self.grid.codes_at(words[:1], np.array([int(codes[0]).bit_length() - 1]))
        return self.grid.space.unpack(code[0]), contradicted

    def _narrow(self, codes: Bits, rows: int) -> Bits:
        """In place, since a set can be megabytes. Any row also drops what is no legal code."""
        for kept in [self._fitting[row] for row in each_row(rows)] or [self._everything]:
            codes &= kept
        return codes


def each_row(rows: int) -> Iterator[int]:
    return (row for row in range(rows.bit_length()) if rows >> row & 1)
