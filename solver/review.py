"""A finished round, row by row: what was left, and how each guess compares with the expert's."""

from collections.abc import Collection, Sequence
from typing import Literal, NotRequired, TypedDict

import numpy as np

from scoring.keys import keys_for
from scoring.pegs import Peg, Pegs, is_code
from scoring.rules import Rules
from solver import comparison, scores
from solver.candidates import Candidates
from solver.judge import part_sizes
from solver.players import EFFORT, expert, expert_choice
from solver.position import Position
from solver.space import Clue, Clues, space_of

Grade = Literal["best", "good", "fair", "weak"]

BUDGET = 4 * EFFORT  # for a whole review, however many rows share it
COMPARED_ON = 20_000  # codes; where more are left, the comparison is from a sample
FEW = 6
# Each grade, and the most rows that a guess of it may cost beside the expert's, on average.
GRADES: dict[Grade, float] = {"best": 0.03, "good": 0.15, "fair": 0.4}


class RowKeys(TypedDict):
    """Other keys for a row than those that it has."""

    row: int
    black: int
    white: int


class ExpertRow(TypedDict):
    pegs: Pegs
    black: int
    white: int


class Judgement(TypedDict):
    contradicts: list[int]
    would_have: list[RowKeys]
    best: Pegs
    could_win: bool
    lost: float
    grade: Grade
    probe: bool
    expected_left: float
    best_expected_left: float
    sampled: bool
    suggested: NotRequired[bool]  # it is the code that a hint showed


class ReviewedRow(Judgement):
    left: int
    candidates: list[Pegs]


class RoundReview(TypedDict):
    codes: int
    rows: list[ReviewedRow]
    certain_after: int | None
    rows_lost: float
    skill: int | None
    luck: int | None
    expert_rows: list[ExpertRow]


def review(
    rules: Rules,
    clues: Clues,
    code: Pegs | None = None,
    bests: Sequence[Sequence[Peg]] | None = None,
    hinted: Collection[int] = (),
    stopped: bool = False,
) -> RoundReview:
    """The same arguments always give the same review.

    `code` only keys the expert's own game; a solved round shows it anyway. `bests` are the
    expert's choices in a stored review of this round, which are kept. A round that its breaker
    `stopped` has skill 0, or giving up after one good row would score 100.
    """
    if code is None and clues and clues[-1][1].black == rules.pegs:
        code = clues[-1][0]
    rows, draws = _reviewed_rows(rules, clues, bests or ())
    for number, row in enumerate(rows, 1):
        if number in hinted and _was_suggested(rules, clues[:number], row):
            row["suggested"], row["lost"], row["grade"] = True, 0.0, "best"
    unaided = 0 if stopped else sum(n not in hinted for n in range(1, len(rows) + 1))
    rows_lost = round(sum((row["lost"] for row in rows), 0.0), 2)
    return {
        "codes": space_of(rules).size,
        "rows": rows,
        "certain_after": next((n for n, row in enumerate(rows, 1) if row["left"] == 1), None),
        "rows_lost": rows_lost,
        "skill": scores.skill(rows_lost, unaided / len(rows)) if rows else None,
        "luck": scores.luck(draws) if rows else None,
        "expert_rows": [] if code is None else _expert_game(rules, tuple(code)),
    }


def _was_suggested(rules: Rules, clues: Clues, last: ReviewedRow) -> bool:
    """Following the coach is no mistake, though the expert may prefer a row that can't win."""
    return last["could_win"] and clues[-1][0] == Position(rules, clues[:-1]).good_guess()


def _reviewed_rows(
    rules: Rules, clues: Clues, bests: Sequence[Sequence[Peg]]
) -> tuple[list[ReviewedRow], list[scores.Draw]]:
    space = space_of(rules)
    effort = min(EFFORT, BUDGET // max(len(clues), 1))
    candidates = Candidates.after(space, ())
    rows, draws = list[ReviewedRow](), list[scores.Draw]()
    for index, clue in enumerate(clues):
        earlier = clues[:index]
        kept = tuple(bests[index]) if index < len(bests) else None
        judged, draw = _judged(rules, earlier, clue, candidates, effort, kept)
        if clue not in earlier:
            candidates = candidates.narrowed(clue)
        few = sorted(candidates.codes.tolist()) if len(candidates) <= FEW else []
        rows.append({"left": len(candidates), **judged, "candidates": list(map(space.unpack, few))})
        draws.append(draw)
    return rows, draws


def _judged(
    rules: Rules,
    earlier: Clues,
    clue: Clue,
    candidates: Candidates,
    effort: int,
    kept: Pegs | None,
) -> tuple[Judgement, scores.Draw]:
    (guess, keys), space = clue, candidates.space
    # Judging has a generator of its own, so that a kept choice is judged as a fresh one is.
    rng, judging = np.random.default_rng(len(earlier)), np.random.default_rng([len(earlier), 1])
    best = kept or expert_choice(rules, earlier, lambda: candidates, effort, rng)
    codes = candidates.sample(COMPARED_ON, judging)
    scale = len(candidates) / len(codes)
    both = np.concatenate([space.pack(guess), space.pack(best)])
    sizes = part_sizes(space, space.answers_to(both, codes))
    unsolved = sizes[:, :-1].astype(float)
    left, best_left = ((unsolved**2).sum(axis=1) / len(codes) * scale).tolist()
    would_have = _would_have(guess, earlier)
    could_win = not would_have and is_code(rules, guess)
    if len(earlier) + 1 == rules.rows:  # in the last row, only a chance to win counts
        lost = 0.0 if could_win else comparison.WASTED
    else:
        lost = comparison.rows_lost(candidates, both, sizes, len(earlier) + 1, judging)
    grade: Grade = next((name for name, most in GRADES.items() if lost <= most), "weak")
    judged: Judgement = {
        "contradicts": [each["row"] for each in would_have],
        "would_have": would_have,
        "best": best,
        "could_win": could_win,
        "lost": lost,
        "grade": grade,
        "probe": not could_win and grade in ("best", "good"),
        "expected_left": round(left, 1),
        "best_expected_left": round(best_left, 1),
        "sampled": scale > 1,
    }
    return judged, scores.draw(sizes[0], scale, space.answer(keys))


def _would_have(guess: Pegs, earlier: Clues) -> list[RowKeys]:
    return [
        {"row": number, "black": instead.black, "white": instead.white}
        for number, (pegs, keys) in enumerate(earlier, 1)
        if (instead := keys_for(guess, pegs)) != keys
    ]


def _expert_game(rules: Rules, code: Pegs) -> list[ExpertRow]:
    clues: Clues = ()
    while len(clues) < rules.rows and code not in dict(clues):
        guess = expert(rules, clues, np.random.default_rng(len(clues)))
        clues = (*clues, (guess, keys_for(code, guess)))
    return [{"pegs": pegs, "black": black, "white": white} for pegs, (black, white) in clues]
