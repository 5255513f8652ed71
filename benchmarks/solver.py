"""The solver's strength and cost, beside its targets and the published figures.

python -m benchmarks.solver [strength] [levels] [scores] [hints] [cost] [latency]
"""

import asyncio
import json
import multiprocessing
import random
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.bots import Bot, Pair, api
from benchmarks.hints import report
from benchmarks.memory import peak_megabytes
from benchmarks.parts import run_parts
from benchmarks.scores import scores
from benchmarks.strength import measure
from scoring.keys import keys_for
from scoring.pegs import Pegs
from scoring.rules import PRESETS, Rules
from solver.players import expert
from solver.review import review
from solver.space import Clues
from tests.server import Server

KNOWN = json.loads((Path(__file__).parent.parent / "tests/data/known_answers.json").read_text())
TARGETS = {  # codes sampled (None: all), mean rows at most, worst at most
    "classic": (None, 4.36, 6),
    "easy": (None, 3.99, 5),
    "standard": (None, 5.13, 7),
    "advanced": (None, 5.81, 8),
    "hard": (1000, 6.35, 9),
    "extreme": (2000, 7.15, 10),
}
LARGEST = replace(PRESETS["extreme"], max_same=7, blanks=True)


def strength() -> None:
    print("expert    codes   mean          worst  target")
    for name, (sample, mean, worst) in TARGETS.items():
        found = measure("expert", PRESETS[name], sample)
        met = found.mean - 2 * found.error <= mean and found.worst <= worst
        error = f"± {found.error:.3f}" if sample else ""
        print(
            f"{name:9}{found.codes:6}  {found.mean:.4f} {error:8}{found.worst:4}   "
            f"{mean}, {worst}: {'met' if met else 'MISSED'}",
            flush=True,
        )
    print("Medium has the codes of Standard.\n\nPublished, on classic:")
    for name, figures in KNOWN["classic_total_guesses_over_all_codes"].items():
        if name != "tie_break":
            print(f"  {figures['total'] / 1296:.4f}, worst {figures['worst']}: {name}")
    print("Published, with any repeats:")
    for name, mean in KNOWN["best_published_mean_guesses_with_unlimited_repeats"].items():
        print(f"  {mean}: {name}")


def levels() -> None:
    for level in ("casual", "steady"):
        found = measure(level, PRESETS["standard"], 1000)
        print(
            f"{level} on standard: {found.mean:.2f} ± {found.error:.2f} rows, "
            f"{found.unsolved} of {found.codes} unsolved in 12"
        )


def hints() -> None:
    report("standard", PRESETS["standard"], codes=60, step=1, target=0.1)
    report("extreme", PRESETS["extreme"], codes=6, step=4, target=1)
    report("largest legal rules", LARGEST, codes=3, step=4, target=None)


def weak_rows(code: Pegs, rng: random.Random) -> Clues:
    """Thirty rows of a single peg, which leave millions of codes for long."""
    places = [(colour, hole) for colour in dict.fromkeys([*code, *range(10)]) for hole in range(7)]
    rows = [tuple(c if h == hole else None for h in range(7)) for c, hole in places[:30]]
    rows[-1] = tuple(rng.sample(range(10), 7))
    return tuple((row, keys_for(code, row)) for row in rows)


def _cost(rules: Rules) -> tuple[float, float, float]:
    rng, moves, reviews = random.Random(1), [], []
    for _ in range(10):
        code = tuple(rng.sample([*range(10)] * 3, 7))
        clues: Clues = ()
        while not clues or clues[-1][0] != code:
            start = time.process_time()
            guess = expert(rules, clues, np.random.default_rng(rng.getrandbits(32)))
            moves.append(time.process_time() - start)
            clues = (*clues, (guess, keys_for(code, guess)))
        for rows in (clues, weak_rows(code, rng)):
            start = time.process_time()
            review(rules, rows, code)
            reviews.append(time.process_time() - start)
    return max(moves), max(reviews), peak_megabytes()


def cost() -> None:
    print("In processor time:")
    for name, rules in (("extreme", PRESETS["extreme"]), ("largest legal rules", LARGEST)):
        # A process of its own, so that the caches start cold and the peak is this work's alone.
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
            move, slowest_review, memory = fresh.submit(_cost, rules).result()
        print(f"{name}: slowest move {move:.2f} s, review {slowest_review:.2f} s, {memory:.0f} MB")


async def _review_forever(server: Server, done: list[int]) -> None:
    rng = random.Random(2)
    while True:
        match = await api(server, "", name="Solo", preset="extreme", opponent="solo")
        bot = await Bot.seated(server, match)
        for row, (pegs, _) in enumerate(weak_rows(tuple(range(7)), rng), 1):
            await bot.command("guess", round=1, row=row, pegs=pegs)
        await bot.close()
        await api(server, f"/{match['id']}/rounds/1/review")
        done.append(1)


async def _latencies(server: Server, seconds: float) -> list[float]:
    found: list[float] = []
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pair = await Pair.started(server, server)
        await pair.play(found, pause=0.02)
        await pair.close()
    return found


async def _latency(server: Server) -> None:
    quiet, loaded, reviews = list[float](), list[float](), list[int]()
    for _ in range(3):
        quiet += await _latencies(server, 3)
        load = [asyncio.create_task(_review_forever(server, reviews)) for _ in range(3)]
        await asyncio.sleep(1)
        loaded += await _latencies(server, 6)
        for task in load:
            task.cancel()
        await asyncio.sleep(6)  # for the queue to drain
    calm, busy = statistics.median(quiet) * 1000, statistics.median(loaded) * 1000
    print(
        f"a friend's move, p50: {calm:.2f} ms quiet, {busy:.2f} ms during {len(reviews)} "
        f"Extreme reviews: {busy / calm:.2f} times (target: 2)"
    )


def latency() -> None:
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        asyncio.run(_latency(server))


if __name__ == "__main__":
    run_parts(__doc__, strength, levels, scores, hints, cost, latency)
