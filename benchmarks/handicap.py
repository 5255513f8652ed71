"""What each step of a handicap is worth to `casual` against `steady`. See docs/rules.md.

python -m benchmarks.handicap

Each player breaks 1,500 random codes on each board. For each figure, 10,000 matches are drawn from
those rounds and judged by the game's own rules, so it is good to a point or two.
"""

import random
import statistics
from collections import Counter
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from scoring import lobby, play, verdict
from scoring.handicap_steps import STEPS, Step
from scoring.keys import keys_for
from scoring.match import Match, Result
from scoring.pegs import random_code
from scoring.round import Round, Row
from scoring.rules import PRESETS, Rules
from scoring.seats import SEATS, Seat
from solver.players import PLAYERS
from solver.space import Clues
from tests.handicap_steps import handicap_of

SEED = 1
CODES = 1500  # that each player breaks on each board
MATCHES = 10_000
GAMES = {
    "Standard": PRESETS["standard"],
    "Standard, equal turns": replace(PRESETS["standard"], equal_turns=True),
    "Advanced": PRESETS["advanced"],
    "Classic": PRESETS["classic"],
}


class Played(NamedTuple):
    rows: tuple[Row, ...]
    solved: bool


@cache
def sample(level: str, board: Rules) -> list[Played]:
    """Each code has a game of its own. In `strength` they share moves, and so their luck."""
    chance, rng = random.Random(SEED), np.random.default_rng(SEED)
    found = []
    for _ in range(CODES):
        code, guess = random_code(board, chance), None
        clues: Clues = ()
        while guess != code and len(clues) < board.rows:
            guess = PLAYERS[level](board, clues, rng)
            clues += ((guess, keys_for(code, guess)),)
        found.append(Played(tuple(Row(*clue, 0) for clue in clues), guess == code))
    return found


def simulate(rules: Rules, blue: str, red: str) -> list[Match]:
    """Matches whose rounds are drawn from those samples."""
    chance, matches = random.Random(SEED), []
    samples = {
        seat: sample(level, replace(rules.for_breaker(seat), handicap=None, equal_turns=False))
        for seat, level in zip(SEATS, (blue, red), strict=True)
    }
    openings = [lobby.start_agreed("blue", rules, maker) for maker in SEATS]
    empty = {seat: play.next_rounds(rules, 1, seat)[0] for seat in SEATS}  # by maker
    for _ in range(MATCHES):
        match = chance.choice(openings)
        round, rounds = match.rounds[0], list[Round]()
        while not match.result:
            rows, solved = chance.choice(samples[round.breaker])
            over = replace(round, rows=rows, ending="solved" if solved else "out_of_rows")
            rounds.append(replace(over, number=len(rounds) + 1))
            match = replace(match, rounds=tuple(rounds))
            if winner := verdict.winner(match):
                match = replace(match, result=Result(winner, "played"))
            round = empty[round.breaker]
        matches.append(match)
    return matches


def odds(rules: Rules, step: Step | None, helped: Seat = "blue") -> str:
    handicap = handicap_of(step, rules, helped) if step else None
    matches = simulate(replace(rules, handicap=handicap), "casual", "steady")
    won = Counter(match.result.winner for match in matches if match.result)
    given = "nothing"
    if handicap:
        given = f"{handicap.pegs} holes, {handicap.colours} colours, start {handicap.head_start}"
    return f"{given}: wins {won[helped] / MATCHES:.1%}, draws {won['draw'] / MATCHES:.1%}"


def margins(rules: Rules, blue: str, red: str) -> str:
    """The gap between the final scores, in the matches that somebody won."""
    won = (m for m in simulate(rules, blue, red) if m.result and m.result.winner in SEATS)
    gaps = [abs(match.score("blue") - match.score("red")) for match in won]
    cuts = statistics.quantiles(gaps, n=20)
    low, median, high, tail = (cuts[twentieth - 1] for twentieth in (5, 10, 15, 19))
    return f"median {median:g}, quartiles {low:g} and {high:g}, 95% within {tail:g}"


def main() -> None:
    for name, rules in GAMES.items():
        print(name)
        for step in (None, *STEPS[rules.scoring]):
            print(f"  casual with {odds(rules, step)}", flush=True)
        unit = "holes" if rules.scoring == "track" else "rows"
        for level in ("casual", "steady"):
            print(f"  margin in {unit}, {level} and steady: {margins(rules, level, 'steady')}")


if __name__ == "__main__":
    main()
