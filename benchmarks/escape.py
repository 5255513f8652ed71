"""What a spare is worth under Escape, against the `steady` breaker. See docs/solver.md.

python -m benchmarks.escape

Each level hides 8,000 Standard codes. Two at a time, they also make 4,000 matches by fewest rows,
against a rival who hides as many other codes and never holds a spare.
"""

import random
import statistics
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoring.pegs import random_code
from scoring.round import Round
from scoring.rules import PRESETS
from solver import players

SEED = 1
ROUNDS = 8000
RULES = replace(PRESETS["standard"], escape=True)


def play_round(maker: str, chance: random.Random, rng: np.random.Generator) -> Round:
    """As on the server, the maker looks for a spare only when a row equals the code."""
    round = Round(RULES, 1, "blue", "red", random_code(RULES, chance), auto_keys=True)
    while not round.ending:
        clues = tuple((row.pegs, row.keys) for row in round.rows if row.keys)
        pegs = players.steady(RULES, clues, rng)
        found = pegs == round.code and not round.escaped
        if found and (spare := players.spare(maker, RULES, clues, pegs, chance.getrandbits(128))):
            round = round.keep_spare(spare)
        round = round.guess(len(round.rows) + 1, pegs, 0)
    return round


def mean(values: Sequence[float], style: str) -> str:
    """With its standard error."""
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):{style}} ± {error:{style}}"


def main() -> None:
    chance, rng = random.Random(SEED), np.random.default_rng(SEED)
    rival = [play_round("casual", chance, rng).charged or 0 for _ in range(ROUNDS)]
    for maker in players.CHANCE_OF_A_SPARE:
        rounds = [play_round(maker, chance, rng) for _ in range(ROUNDS)]
        rows = [round.charged or 0 for round in rounds]
        leads = [sum(rows[n : n + 2]) - sum(rival[n : n + 2]) for n in range(0, ROUNDS, 2)]
        print(
            f"{maker}: rows {mean(rows, '.3f')},",
            f"escapes {mean([bool(round.escaped) for round in rounds], '.1%')},",
            f"wins {mean([lead > 0 for lead in leads], '.1%')},",
            f"draws {mean([lead == 0 for lead in leads], '.1%')}",
            flush=True,
        )


if __name__ == "__main__":
    main()
