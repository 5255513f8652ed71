"""How long a hint takes, over positions that players reach and positions made to be hard."""

import multiprocessing
import random
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np

from benchmarks.memory import peak_megabytes
from benchmarks.scores import played
from scoring.keys import keys_for
from scoring.pegs import Pegs, code_symbols, may_leave_holes, random_code
from scoring.rules import Rules
from solver.claims import Claim
from solver.hints import hint
from solver.players import PLAYERS
from solver.space import Clues


class Timed(NamedTuple):
    kind: str
    cpu: float
    wall: float
    fewest: int | None  # rows that any of its facts needs


def made_up(rules: Rules, code: Pegs, chance: random.Random) -> dict[str, list[Pegs]]:
    """Rounds that fill the board and say little, so that proofs are long or hard to find."""
    holes, colours, rows = range(rules.pegs), range(rules.colours), range(rules.rows)

    def few_pegs(count: int) -> Pegs:
        filled = chance.sample(holes, count)
        return tuple(chance.choice(colours) if hole in filled else None for hole in holes)

    def few_colours(count: int) -> Pegs:
        return tuple(chance.choices(chance.sample(colours, count), k=rules.pegs))

    rounds = {
        "random": [few_pegs(rules.pegs) for _ in rows],
        "two colours": [few_colours(2) for _ in rows],
        "repeated": chance.choices([few_pegs(rules.pegs) for _ in range(3)], k=rules.rows),
        "the code shuffled": [tuple(chance.sample(code, rules.pegs)) for _ in rows],
    }
    if may_leave_holes(rules, 1):
        rounds["one peg"] = [few_pegs(1) for _ in rows]
        rounds["three pegs"] = [few_pegs(3) for _ in rows]
        rounds["one peg, hole by hole"] = [
            tuple(colour if hole == filled else None for hole in holes)
            for colour in dict.fromkeys([*code, *colours])
            for filled in holes
            if colour is not None
        ][: rules.rows]
    return rounds


def positions(rules: Rules, codes: int, step: int) -> Iterator[tuple[str, Clues]]:
    """Every position of the computers' rounds, and every `step`th of the others, from the last."""
    chance, rng = random.Random(1), np.random.default_rng(1)
    for _ in range(codes):
        code = random_code(rules, chance)
        for level in PLAYERS:
            clues = played(level, rules, code, rng)
            yield from ((level, clues[:rows]) for rows in range(len(clues)))
        for kind, guesses in made_up(rules, code, chance).items():
            clues = tuple((guess, keys_for(code, guess)) for guess in guesses if guess != code)
            yield from ((kind, clues[:rows]) for rows in range(len(clues) - 1, 0, -step))


def _timed(rules: Rules, asked: list[tuple[str, Clues]]) -> tuple[list[Timed], list[Timed], float]:
    """With empty notes, and with notes that leave only the facts about holes, the hardest."""
    colours = [Claim("present", colour) for colour in code_symbols(rules)]
    colours += [claim.opposite() for claim in colours]
    bare, noted = list[Timed](), list[Timed]()
    for kind, clues in asked:
        for known, found in (([], bare), (colours, noted)):
            cpu, wall = time.process_time(), time.perf_counter()
            facts = hint(rules, clues, known)["facts"]
            cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
            fewest = min((len(fact["because"]) for fact in facts), default=None)
            found.append(Timed(kind, cpu, wall, fewest))
    return bare, noted, peak_megabytes()


def report(name: str, rules: Rules, codes: int, step: int, target: float | None) -> None:
    asked = list(positions(rules, codes, step))
    # A process of its own, so that the caches start cold and the peak is this work's alone.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
        bare, noted, memory = fresh.submit(_timed, rules, asked).result()
    print(f"{name}: {len(asked)} positions, each with and without notes; {memory:.0f} MB")
    for clock in ("cpu", "wall"):
        times = sorted((getattr(each, clock), each.kind) for each in bare + noted)
        median, (slowest, kind) = statistics.median(seconds for seconds, _ in times), times[-1]
        verdict = f"; under {target} s: {'met' if slowest < (target or 0) else 'MISSED'}"
        print(
            f"  {clock}: median {median:.3f} s, slowest {slowest:.3f} s ({kind})"
            + (verdict if target else "")
        )
    for which, some in (("all", bare), ("played", [t for t in bare if t.kind in PLAYERS])):
        fewest = [each.fewest for each in some if each.fewest]
        print(
            f"  {which}: {len(fewest)} of {len(some)} show a fact; in "
            f"{statistics.fmean(rows <= 2 for rows in fewest):.0%} of those, "
            "one of two rows or fewer",
            flush=True,
        )
