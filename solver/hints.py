"""What the keyed rows prove about the code, which rows prove it, and what to try next.

A proof of one or two rows is always found if there is one. Longer ones are the shortest too, unless
a fixed amount of work runs out.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypedDict

import numpy as np

from scoring.pegs import Peg, Pegs, code_symbols
from scoring.rules import Rules
from solver.grid import Bits, Grid, count, grid_of
from solver.judge import rate
from solver.proofs import Claim, Kind, Prover, each_row
from solver.space import Clues, space_of

MOST_FACTS = 5
OPEN = 0.2  # whether a colour is present is worth asking while each answer has this share of codes
GUESSES_RATED, RATED_ON = 300, 2000


class Fact(TypedDict):
    kind: Kind
    colour: Peg
    hole: NotRequired[int]
    because: list[int]


class Question(TypedDict):
    kind: Literal["present", "at"]
    colour: Peg
    hole: NotRequired[int]
    codes: int  # of those left, how many it is true of


class Hint(TypedDict):
    left: int
    fits: Pegs
    facts: list[Fact]
    worth_testing: Question | None


def hint(rules: Rules, clues: Clues, known: Iterable[Sequence[object]] = ()) -> Hint:
    """The same arguments always give the same hint. Facts that are `known`, each as
    `(kind, colour, hole or None)`, are skipped."""
    grid, distinct = grid_of(space_of(rules)), tuple(dict.fromkeys(clues))
    prover = Prover(grid, distinct)
    all_rows = (1 << len(distinct)) - 1
    codes = prover.left_by(all_rows)
    left, tally = count(codes), _tally(rules, grid, codes)
    noted = list(map(tuple, known))
    claims = [c for c in _certain(tally, left) if c not in noted and not prover.proves(c, 0)]
    older_rows = (1 << len(set(clues[:-1]))) - 1
    old = [claim for claim in claims if prover.proves(claim, older_rows)]
    new = [claim for claim in claims if claim not in old]
    proofs = _shortest(prover, new, all_rows, MOST_FACTS)
    proofs += _shortest(prover, old, older_rows, MOST_FACTS - len(proofs))
    numbers = [clues.index(clue) + 1 for clue in distinct]
    return {
        "left": left,
        "fits": _good_guess(grid, codes, left),
        "facts": [_fact(claim, [numbers[row] for row in each_row(rows)]) for claim, rows in proofs],
        "worth_testing": _worth_testing(tally, left),
    }


def _tally(rules: Rules, grid: Grid, codes: Bits) -> dict[Claim, int]:
    """How many of the codes hold each colour, anywhere and in each hole."""
    tally, both = dict[Claim, int](), np.empty_like(codes)  # fresh memory costs more than the sums
    for hole in (None, *range(1, rules.pegs + 1)):
        for colour in code_symbols(rules):
            np.bitwise_and(codes, grid.holding(colour, hole), out=both)
            tally[Claim("at" if hole else "present", colour, hole)] = count(both)
    return tally


def _certain(tally: dict[Claim, int], left: int) -> list[Claim]:
    """The easiest first: what is absent, what is present, and then where."""
    absent = [Claim("absent", c.colour) for c, codes in tally.items() if not (codes or c.hole)]
    return absent + [claim for claim, codes in tally.items() if codes == left]


def _shortest(
    prover: Prover, claims: list[Claim], among: int, most: int
) -> list[tuple[Claim, int]]:
    """Those claims that the fewest of these rows prove, each with its rows."""
    most, proofs, size = min(most, len(claims)), dict[Claim, int](), 1
    while len(proofs) < most:
        for claim in claims:
            if claim in proofs or len(proofs) == most:
                continue
            if prover.spent(size):
                proofs[claim] = prover.any_proof(claim, among)
            elif rows := prover.proof(claim, among, size):
                proofs[claim] = rows
        size += 1
    return sorted(proofs.items(), key=lambda each: (each[1].bit_count(), claims.index(each[0])))


def _fact(claim: Claim, because: list[int]) -> Fact:
    if claim.hole is None:
        return {"kind": claim.kind, "colour": claim.colour, "because": because}
    return {"kind": claim.kind, "colour": claim.colour, "hole": claim.hole, "because": because}


def _good_guess(grid: Grid, codes: Bits, left: int) -> Pegs:
    some = grid.sample(codes, RATED_ON, np.random.default_rng(0))
    guesses = some[:GUESSES_RATED]
    return grid.space.unpack(guesses[rate(grid.space, guesses, some, left).argmin()])


def _worth_testing(tally: dict[Claim, int], left: int) -> Question | None:
    if left == 1:
        return None
    rarer = {claim: min(codes, left - codes) for claim, codes in tally.items()}
    colours = [claim for claim in rarer if claim.hole is None and rarer[claim] / left >= OPEN]
    claim = max(colours or rarer, key=rarer.__getitem__)
    if claim.hole is None:
        return {"kind": "present", "colour": claim.colour, "codes": tally[claim]}
    return {"kind": "at", "colour": claim.colour, "hole": claim.hole, "codes": tally[claim]}
