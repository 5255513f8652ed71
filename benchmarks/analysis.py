"""How long an analysis and a puzzle take, and whether the puzzles' levels rise.

`replies` and `puzzles` time whole requests to a real server, on loopback.
"""

import random
import statistics
import tempfile
import time
from collections.abc import Iterator

import httpx
import numpy as np

from benchmarks.parts import run_parts
from benchmarks.scores import Mean, played
from scoring.keys import keys_for, possible_keys
from scoring.pegs import Pegs, random_code
from scoring.rules import PRESETS, Rules
from solver.analysis import analyse, best_guess
from solver.players import PLAYERS
from solver.position import Position
from solver.puzzles import make, steps_at
from solver.space import Clues
from tests.server import Server

CODES = {"standard": 40, "advanced": 40, "extreme": 6}
TARGET_MS = {"standard": 100, "advanced": 100, "extreme": 1000}
PUZZLE_TARGET_MS = 300
LEVELS = range(1, 6)


def _positions(rules: Rules, codes: int) -> Iterator[tuple[str, Clues]]:
    """Every position of each computer's rounds, and each round with one row's keys changed."""
    chance, rng = random.Random(1), np.random.default_rng(1)
    for _ in range(codes):
        code = random_code(rules, chance)
        for level in PLAYERS:
            clues = played(level, rules, code, rng)
            yield from (("right keys", clues[:rows]) for rows in range(len(clues)))
            row = chance.randrange(len(clues))
            wrong = clues[row][0], chance.choice(possible_keys(rules.pegs))
            yield "a wrong key", (*clues[:row], wrong, *clues[row + 1 : -1])


def _timed(client: httpx.Client, path: str, body: object) -> float:
    started = time.perf_counter()
    client.post(path, json=body).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def _spread(times: list[float], target: int) -> str:
    median, high, slowest = np.percentile(times, [50, 95, 100])
    verdict = "met" if high <= target else "MISSED"
    return f"p50 {median:.0f}, p95 {high:.0f}, most {slowest:.0f} ms (p95 {target}: {verdict})"


def replies() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as server,
        httpx.Client(base_url=server.url, timeout=30) as client,
    ):
        _timed(client, "/api/v1/analysis", {"rows": []})  # starts the helper process
        for preset, codes in CODES.items():
            times: dict[str, list[float]] = {"right keys": [], "a wrong key": []}
            for kind, clues in list(_positions(PRESETS[preset], codes)):
                rows = [{"pegs": pegs, **keys._asdict()} for pegs, keys in clues]
                body = {"preset": preset, "rows": rows}
                times[kind].append(_timed(client, "/api/v1/analysis", body))
            for kind, some in times.items():
                print(f"{preset}, {kind}, {len(some)}: {_spread(some, TARGET_MS[preset])}")


def puzzles() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as server,
        httpx.Client(base_url=server.url, timeout=30) as client,
    ):
        _timed(client, "/api/v1/puzzles", {"level": 3})
        for level in LEVELS:
            times = [_timed(client, "/api/v1/puzzles", {"level": level}) for _ in range(100)]
            print(f"standard, level {level}: {_spread(times, PUZZLE_TARGET_MS)}")


def levels() -> None:
    for preset, rules in PRESETS.items():
        count = {"standard": 100, "hard": 20, "extreme": 10}.get(preset, 40)
        for level in LEVELS:
            made, started = [], time.process_time()
            for seed in range(count):
                code, rows = make(rules, level, seed)
                clues = tuple((pegs, keys_for(code, pegs)) for pegs in rows)
                made.append((len(Position(rules, clues).reasoning()), len(rows)))
            steps, sizes = zip(*made, strict=True)
            print(
                f"{preset}, level {level}: {statistics.fmean(steps):.1f} steps ({min(steps)} to "
                f"{max(steps)}), {statistics.fmean(sizes):.1f} rows; "
                f"{sum(each in steps_at(rules, level) for each in steps)} of {count} in range; "
                f"{(time.process_time() - started) / count:.2f} s each",
                flush=True,
            )


def explanations() -> None:
    """The steps to the first fact of each position, which is the one that a hint leads with."""
    for preset, codes in CODES.items():
        rules = PRESETS[preset]
        found = (analyse(rules, clues)["facts"] for _, clues in _positions(rules, codes))
        firsts = [facts[0]["steps"] for facts in found if facts]
        median, high = np.percentile([len(steps) for steps in firsts], [50, 95])
        tried = sum(any(step["rule"] == "tried" for step in steps) for steps in firsts)
        print(
            f"{preset}, {len(firsts)} facts: p50 {median:.0f} steps, p95 {high:.0f}; "
            f"{tried} end in trying every code"
        )


def strength() -> None:
    """The suggested guess has a third of the expert's effort."""
    for preset in ("standard", "advanced"):
        rules, chance = PRESETS[preset], random.Random(1)
        rows = (_rows_needed(rules, random_code(rules, chance)) for _ in range(1000))
        print(f"{preset}, following the best guess: {Mean.of(rows).shown(2)} rows")


def _rows_needed(rules: Rules, code: Pegs) -> int:
    clues: Clues = ()
    while code not in dict(clues):
        guess = best_guess(rules, clues)
        clues = (*clues, (guess, keys_for(code, guess)))
    return len(clues)


if __name__ == "__main__":
    run_parts(__doc__, replies, puzzles, levels, explanations, strength)
