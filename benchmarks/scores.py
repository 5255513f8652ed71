"""Whether a review's scores mean what they say, on the computer players' rounds.

The targets are rows lost within 15% or 0.05 of the rows really taken beyond the expert's, and luck
within 5 of 50. An unsolved round counts as one row more than the rules allow.
"""

import random
import statistics
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.strength import measure
from scoring.keys import keys_for
from scoring.pegs import Pegs, random_code
from scoring.rules import PRESETS, Rules
from solver.players import PLAYERS
from solver.review import review
from solver.space import Clues

# Luck blurs the rows really taken far more than the rows lost, so those need more rounds.
ROUNDS = {"casual": 3000, "steady": 10_000, "expert": 1000}
REVIEWED = 500  # the first of them


class Mean(NamedTuple):
    value: float
    error: float

    @classmethod
    def of(cls, values: Iterable[float]) -> "Mean":
        found = list(values)
        return cls(statistics.fmean(found), statistics.stdev(found) / len(found) ** 0.5)

    def shown(self, places: int) -> str:
        return f"{self.value:.{places}f} ± {self.error:.{places}f}"


def played(level: str, rules: Rules, code: Pegs, rng: np.random.Generator) -> Clues:
    clues: Clues = ()
    while len(clues) < rules.rows and code not in dict(clues):
        guess = PLAYERS[level](rules, clues, rng)
        clues = (*clues, (guess, keys_for(code, guess)))
    return clues


def scores() -> None:
    print("An unsolved round counts as one row more than the rules allow.")
    print("The expert's rows are its mean over every code.")
    print(f"Rows lost, luck and skill are from the first {REVIEWED} rounds.")
    for name in ("standard", "classic"):
        rules = PRESETS[name]
        experts = measure("expert", rules).mean
        print(f"{name}: the expert takes {experts:.3f} rows")
        skills = [_level(level, rules, experts) for level in ROUNDS]
        print(f"  skill ranks them in order: {_verdict(skills[0] < skills[1] < skills[2])}")
        print("  with 30 rows, so that hardly a round is cut short:")
        _level("casual", replace(rules, rows=30, scoring="fewest"), experts)


def _level(level: str, rules: Rules, experts: float) -> float:
    chance, rng = random.Random(1), np.random.default_rng(1)
    codes = [random_code(rules, chance) for _ in range(ROUNDS[level])]
    rounds = [played(level, rules, code, rng) for code in codes]
    reviews = [review(rules, clues) for clues in rounds[:REVIEWED]]
    unsolved = [clues[-1][1].black < rules.pegs for clues in rounds]
    more = Mean.of(len(c) + failed - experts for c, failed in zip(rounds, unsolved, strict=True))
    lost = Mean.of(each["rows_lost"] for each in reviews)
    luck = Mean.of(each["luck"] or 0 for each in reviews)
    skill = Mean.of(each["skill"] or 0 for each in reviews)
    close = abs(lost.value - more.value) <= max(0.15 * more.value, 0.05)
    print(
        f"  {level}, {len(rounds)} rounds, {sum(unsolved)} unsolved: rows lost {lost.shown(3)}, "
        f"really {more.shown(3)} more{'' if level == 'expert' else f': {_verdict(close)}'}; "
        f"luck {luck.shown(1)}: {_verdict(abs(luck.value - 50) <= 5)}; skill {skill.shown(1)}",
        flush=True,
    )
    return skill.value


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"
