"""How many rows a computer player needs."""

import random
import statistics
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scoring.keys import keys_for
from scoring.pegs import Pegs
from scoring.rules import Rules
from solver.candidates import Candidates
from solver.players import PLAYERS
from solver.space import Clues, space_of


class Strength(NamedTuple):
    codes: int
    mean: float
    error: float  # the standard error; 0 if every code was played
    worst: int
    unsolved: int  # within the rows that the rules allow


def measure(level: str, rules: Rules, sample: int | None = None, seed: int = 1) -> Strength:
    """Play every code, or a seeded sample. Games that have gone alike so far share their move."""
    space, rng = space_of(rules), np.random.default_rng(seed)
    packed = Candidates.after(space, ()).codes
    picks = random.Random(seed).sample(range(len(packed)), sample) if sample else slice(None)
    codes = [space.unpack(code) for code in packed[picks].tolist()]
    unlimited = replace(rules, rows=30, scoring="fewest")
    rows: list[int] = []

    def play(codes: list[Pegs], clues: Clues) -> None:
        guess = PLAYERS[level](unlimited, clues, rng)
        parts = defaultdict(list)
        for code in codes:
            parts[keys_for(code, guess)].append(code)
        for keys, part in parts.items():
            if keys.black == rules.pegs:
                rows.append(len(clues) + 1)
            else:
                play(part, (*clues, (guess, keys)))

    play(codes, ())
    error = statistics.stdev(rows) / len(rows) ** 0.5 if sample else 0
    unsolved = sum(count > rules.rows for count in rows)
    return Strength(len(rows), statistics.fmean(rows), error, max(rows), unsolved)
