"""A finished round, row by row: what was left, and how each guess compares with the expert's."""

from typing import Literal, TypedDict

import numpy as np

from scoring.keys import keys_for
from scoring.pegs import Pegs, is_code
from scoring.rules import Rules
from solver.candidates import Candidates
from solver.judge import part_sizes, rows_after
from solver.players import EFFORT, expert_choice
from solver.space import Clues, space_of

Grade = Literal["best", "good", "fair", "weak"]

BUDGET = 4 * EFFORT  # for a whole review, however many rows share it
COMPARED_ON = 20_000  # codes; where more are left, the comparison is from a sample
FEW = 6
# Each grade, and the most rows that a guess of it may cost beside the expert's, on average.
GRADES: dict[Grade, float] = {"best": 0.03, "good": 0.15, "fair": 0.4}


class Judgement(TypedDict):
    contradicts: list[int]
    best: Pegs
    could_win: bool
    grade: Grade
    probe: bool
    expected_left: float
    best_expected_left: float
    sampled: bool


class ReviewedRow(Judgement):
    left: int
    candidates: list[Pegs]


class RoundReview(TypedDict):
    codes: int
    rows: list[ReviewedRow]
    certain_after: int | None


def review(rules: Rules, clues: Clues) -> RoundReview:
    """The same clues always give the same review."""
    space = space_of(rules)
    effort = min(EFFORT, BUDGET // max(len(clues), 1))
    candidates, rows = Candidates.after(space, ()), list[ReviewedRow]()
    for index, clue in enumerate(clues):
        judged = _judged(rules, clues[:index], clue[0], candidates, effort)
        if clue not in clues[:index]:
            candidates = candidates.narrowed(clue)
        few = sorted(candidates.codes.tolist()) if len(candidates) <= FEW else []
        rows.append({"left": len(candidates), **judged, "candidates": list(map(space.unpack, few))})
    certain = next((number for number, row in enumerate(rows, 1) if row["left"] == 1), None)
    return {"codes": space.size, "rows": rows, "certain_after": certain}


def _judged(
    rules: Rules, earlier: Clues, guess: Pegs, candidates: Candidates, effort: int
) -> Judgement:
    space, rng = candidates.space, np.random.default_rng(len(earlier))
    best = expert_choice(rules, earlier, lambda: candidates, effort, rng)
    codes = candidates.sample(COMPARED_ON, rng)
    scale = len(candidates) / len(codes)
    both = np.concatenate([space.pack(guess), space.pack(best)])
    sizes = part_sizes(space, space.answers_to(both, codes))
    rows, best_rows = rows_after(space, sizes, scale).tolist()
    unsolved = sizes[:, :-1].astype(float)
    left, best_left = ((unsolved**2).sum(axis=1) / len(codes) * scale).tolist()
    contradicts = [n for n, (pegs, keys) in enumerate(earlier, 1) if keys_for(guess, pegs) != keys]
    could_win = not contradicts and is_code(rules, guess)
    earned = (name for name, most in GRADES.items() if rows - best_rows <= most)
    grade: Grade = next(earned, "weak")
    if len(earlier) + 1 == rules.rows:  # in the last row, only a chance to win counts
        grade = "best" if could_win else "weak"
    elif np.count_nonzero(sizes[0]) == 1 and not could_win:  # its keys were known beforehand
        grade = "weak"
    return {
        "contradicts": contradicts,
        "best": best,
        "could_win": could_win,
        "grade": grade,
        "probe": not could_win and grade in ("best", "good"),
        "expected_left": round(left, 1),
        "best_expected_left": round(best_left, 1),
        "sampled": scale > 1,
    }
