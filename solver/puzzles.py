"""Boards whose rows leave one code. A level is a range of steps in the explanation."""

import math
from typing import NamedTuple

import numpy as np

from scoring.keys import Keys, keys_for
from scoring.pegs import Pegs
from scoring.rules import PRESETS, Rules
from solver.counting import codes_left
from solver.grid import Grid, count, grid_of
from solver.position import Position
from solver.reasoning import Step
from solver.space import Clue, Clues, space_of
from solver.symmetry import Disguise

# The most steps at each level, on Standard. Other rules scale them by the digits in their count
# of codes.
MOST_STEPS = (7, 11, 16, 23, 40)
CHOICES = (16, 16, 4, 1, 1)  # each row is the plainest of so many
TRIES, TRIES_IF_LARGE, LARGE = 200, 30, 100_000  # and then the nearest to the level is taken


class Puzzle(NamedTuple):
    code: Pegs
    rows: list[Pegs]


def steps_at(rules: Rules, level: int) -> range:
    scale = math.log(space_of(rules).size, space_of(PRESETS["standard"]).size)
    limits = [0, *(round(most * scale) for most in MOST_STEPS)]
    return range(limits[level - 1] + 1, limits[level] + 1)


def make(rules: Rules, level: int, seed: int | None = None) -> Puzzle:
    rng, grid, wanted = (
        np.random.default_rng(seed),
        grid_of(space_of(rules)),
        steps_at(rules, level),
    )
    found: dict[int, Puzzle] = {}  # by how many steps they are off
    tries = TRIES_IF_LARGE if grid.space.size > LARGE else TRIES
    while 0 not in found and (tries > 0 or not found):
        tries -= 1
        code = grid.space.unpack(grid.sample(grid.everything(), 1, rng)[0])
        clues = _needed(grid, _played(grid, code, CHOICES[level - 1], rng))
        steps = Position(rules, clues).reasoning()
        if _can_be_followed(steps, level):
            off = max(wanted[0] - len(steps), len(steps) - wanted[-1], 0)
            found[off] = Puzzle(code, [pegs for pegs, _ in clues])
    return found[min(found)]


def of_rows(rules: Rules, clues: Clues) -> Puzzle | None:
    """None unless they leave one code, which none of them is."""
    position, rows = Position(rules, clues), [pegs for pegs, _ in clues]
    if position.left != 1 or position.examples[0] in rows:
        return None
    return Puzzle(position.examples[0], rows)


def of_round(rules: Rules, clues: Clues, seed: int | None = None) -> Puzzle | None:
    """The position in which one code was left, if another row was played there."""
    left = codes_left(rules, clues)[:-1]
    found = of_rows(rules, clues[: left.index(1)]) if 1 in left else None
    if found is None or clues[len(found.rows)][0] == found.code:
        return None
    return _shuffled(rules, found, np.random.default_rng(seed))


def afresh(rules: Rules, clues: Clues, seed: int | None = None) -> Puzzle:
    """For a retry. Every code that fits is as likely, so it tells nothing of the real one. But if
    only one fits, the player has just seen it, and the position is shuffled."""
    rng, grid = np.random.default_rng(seed), grid_of(space_of(rules))
    position = Position(rules, clues)
    code = grid.space.unpack(grid.sample(position.codes, 1, rng)[0])
    drawn = Puzzle(code, [pegs for pegs, _ in clues])
    return drawn if position.left > 1 else _shuffled(rules, drawn, rng)


def _shuffled(rules: Rules, puzzle: Puzzle, rng: np.random.Generator) -> Puzzle:
    """The same reasoning in other colours and holes, with no peg of the code where it was."""
    code = puzzle.code
    coloured = [hole for hole, peg in enumerate(code) if peg is not None]
    while any(code[hole] == puzzle.code[hole] for hole in coloured):
        holes, colours = (tuple(rng.permutation(n).tolist()) for n in (rules.pegs, rules.colours))
        disguise = Disguise(holes, colours)
        code = disguise.real(puzzle.code)
    return Puzzle(code, [disguise.real(pegs) for pegs in puzzle.rows])


def _can_be_followed(steps: list[Step], level: int) -> bool:
    """Level 1 supposes nothing, and no level one thing inside another."""
    return all(step["rule"] != "tried" and step["depth"] < min(level, 2) for step in steps)


def _played(grid: Grid, code: Pegs, choices: int, rng: np.random.Generator) -> list[Clue]:
    """Wrong guesses that each fit the rows before, until only the code does."""
    left, clues = grid.everything(), list[Clue]()
    while count(left) > 1:
        drawn = map(grid.space.unpack, grid.sample(left, choices + 1, rng))
        guesses = [(guess, keys_for(code, guess)) for guess in drawn if guess != code][:choices]
        clues.append(max(guesses, key=lambda clue: _plainness(clue[1], len(code))))
        left &= grid.fitting(clues[-1])
    return clues


def _plainness(keys: Keys, holes: int) -> float:
    """Nearly all keys or nearly none, and keys of one sort, are the easiest to read."""
    return max(sum(keys), holes - sum(keys)) + keys.count(0) + keys.black / 2


def _needed(grid: Grid, clues: list[Clue]) -> Clues:
    fitting = {clue: grid.fitting(clue) for clue in clues}
    for clue in clues:
        left = grid.everything()
        for other in fitting.keys() - {clue}:
            left &= fitting[other]
        if count(left) == 1:
            del fitting[clue]
    return tuple(fitting)
