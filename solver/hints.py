"""What the keyed rows prove about the code, which rows prove it and how, and what to try next.

A proof of one or two rows is always found if there is one. Longer ones are the shortest too, unless
a fixed amount of work runs out.
"""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict

from scoring.pegs import Peg, Pegs
from scoring.rules import Rules
from solver.claims import Claim, Statement
from solver.position import Position
from solver.proofs import Prover, each_row
from solver.reasoning import Reasoner, Step
from solver.space import Clues

MOST_FACTS = 5
OPEN = 0.2  # whether a colour is present is worth asking while each answer has this share of codes

Proof = tuple[Claim, int]  # and the rows that prove it


class Fact(Statement):
    because: list[int]
    steps: list[Step]


class Question(TypedDict):
    kind: Literal["present", "at"]
    colour: Peg
    hole: NotRequired[int]
    codes: int  # of those left, how many it is true of


class Hint(TypedDict):
    left: int
    fits: Pegs
    facts: list[Fact]
    against_notes: Fact | None
    worth_testing: Question | None


def hint(
    rules: Rules, clues: Clues, known: Iterable[Claim] = (), newest_first: bool = True
) -> Hint:
    """The same arguments always give the same hint. Facts that are `known` are skipped."""
    position, noted = Position(rules, clues), list(known)
    reasoner = position.reasoner(filter(position.is_certain, noted))
    proofs = news(position, noted, newest_first)
    mistakes = [claim.opposite() for claim in noted if position.is_certain(claim.opposite())]
    mistakes = [claim for claim in mistakes if not position.prover.proves(claim, 0)]
    against = _shortest(position.prover, mistakes, position.all_rows, 1)
    return {
        "left": position.left,
        "fits": position.good_guess(),
        "against_notes": fact(position, reasoner, against[0]) if against else None,
        "facts": [fact(position, reasoner, proof) for proof in proofs],
        "worth_testing": _worth_testing(position),
    }


def news(position: Position, noted: Iterable[Claim] = (), newest_first: bool = True) -> list[Proof]:
    prover = position.prover
    claims = [claim for claim in position.certain() if claim not in noted]
    older_rows = (1 << len(set(position.clues[:-1]))) - 1 if newest_first else 0
    old = [claim for claim in claims if prover.proves(claim, older_rows)]
    new = [claim for claim in claims if claim not in old]
    proofs = _shortest(prover, new, position.all_rows, MOST_FACTS)
    return proofs + _shortest(prover, old, older_rows, MOST_FACTS - len(proofs))


def fact(position: Position, reasoner: Reasoner, proof: Proof) -> Fact:
    """The fewest rows often need the longest argument. So the steps keep to them only where
    nothing must be supposed, and notes wouldn't save a step."""
    claim, numbers = proof[0], list(position.rows)
    because = [numbers[row] for row in each_row(proof[1])]
    few = {row: position.rows[row] for row in because}
    plain = Reasoner(position.rules, few, position.examples[:1], work=0).explain([claim])
    steps = reasoner.explain([claim])
    if len(plain) <= len(steps) and all(step["rule"] != "tried" for step in plain):
        steps = plain
    return {**claim.statement(), "because": because, "steps": steps}


def _shortest(prover: Prover, claims: list[Claim], among: int, most: int) -> list[Proof]:
    """Those claims that the fewest of these rows prove."""
    most, proofs, size = min(most, len(set(claims))), dict[Claim, int](), 1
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


def _worth_testing(position: Position) -> Question | None:
    tally, left = position.tally, position.left
    if left == 1:
        return None
    rarer = {claim: min(codes, left - codes) for claim, codes in tally.items()}
    colours = [claim for claim in rarer if claim.hole is None and rarer[claim] / left >= OPEN]
    claim = max(colours or rarer, key=rarer.__getitem__)
    if claim.hole is None:
        return {"kind": "present", "colour": claim.colour, "codes": tally[claim]}
    return {"kind": "at", "colour": claim.colour, "hole": claim.hole, "codes": tally[claim]}
