"""Rows from any board: what they leave, or else which of their keys must be wrong."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from scoring.keys import possible_keys
from scoring.pegs import Peg, Pegs, code_symbols
from scoring.rules import Rules
from solver import hints
from solver.candidates import Candidates
from solver.claims import Claim, Statement
from solver.players import EFFORT, expert_choice
from solver.position import Position
from solver.proofs import each_row
from solver.reasoning import Step
from solver.review import RowKeys
from solver.space import Clues, space_of

QUICK_EFFORT = EFFORT // 3  # somebody waits for it after every change


class Analysis(TypedDict):
    left: int
    candidates: list[Pegs] | None
    best: Pegs | None
    possible: list[list[Peg]]  # for each hole
    certain: list[Statement]
    reasoning: list[Step]
    facts: list[hints.Fact]
    conflict: list[int]
    corrections: list[RowKeys]


def analyse(rules: Rules, clues: Clues) -> Analysis:
    """The same arguments always give the same analysis."""
    position = Position(rules, clues)
    holes, colours = range(1, rules.pegs + 1), code_symbols(rules)
    if not position.left:
        conflict = _conflict(position)
        return {
            "left": 0,
            "candidates": [],
            "best": None,
            "possible": [[] for _ in holes],
            "certain": [],
            "reasoning": [],
            "facts": [],
            "conflict": conflict,
            "corrections": [each for row in conflict for each in _corrections(position, row)],
        }
    space, reasoner = position.grid.space, position.reasoner()
    few = sorted(position.examples, key=lambda code: space.pack(code)[0])
    return {
        "left": position.left,
        "candidates": few if position.left == len(few) else None,
        "best": best_guess(rules, clues),
        "possible": [[c for c in colours if position.tally[Claim("at", c, h)]] for h in holes],
        "certain": [claim.statement() for claim in position.certain()],
        "reasoning": position.reasoning(reasoner),
        "facts": [hints.fact(position, reasoner, proof) for proof in hints.news(position)],
        "conflict": [],
        "corrections": [],
    }


def best_guess(rules: Rules, clues: Clues) -> Pegs:
    def candidates() -> Candidates:
        return Candidates.after(space_of(rules), clues)

    return expert_choice(rules, clues, candidates, QUICK_EFFORT, np.random.default_rng(len(clues)))


def _conflict(position: Position) -> list[int]:
    """The latest rows are dropped first, which leaves the conflict that arose earliest."""
    rows, numbers = position.all_rows, list(position.rows)
    for row in reversed(range(len(numbers))):
        if not position.prover.left_by(rows & ~(1 << row)).any():
            rows &= ~(1 << row)
    return [numbers[row] for row in each_row(rows)]


def _corrections(position: Position, row: int) -> Iterator[RowKeys]:
    """Only a row of the conflict can have any. One that was repeated has none, since its twin
    would still be wrong."""
    pegs, _ = clue = position.rows[row]
    bit = 1 << list(position.rows).index(row)
    others = position.prover.left_by(position.all_rows & ~bit)
    if position.clues.count(clue) == 1 and others.any():
        for keys in possible_keys(len(pegs)):
            if (others & position.grid.fitting((pegs, keys))).any():
                yield {"row": row, "black": keys.black, "white": keys.white}
