"""How long a match takes, for each preset and way to play. See docs/performance.md.

python -m benchmarks.lengths

The times are assumptions, chosen so that the Standard board game has 6 rounds, 38 rows and
20 minutes. The rounded lengths belong in games/pages/lengths.py.
"""

import random
import statistics
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from scoring import lobby, play, timing, ways
from scoring.keys import keys_for
from scoring.match import Match
from scoring.pegs import Pegs, random_code
from scoring.rules import PRESETS, Rules
from scoring.seats import SEATS, Seat
from solver.players import casual, steady
from solver.space import Clues

HIDING_SECONDS = 15
ROW_SECONDS_PER_HOLE = 4.5  # to think out a row and fill it
KEYING_SECONDS = 6  # by hand
MOVING_ON_SECONDS = 10  # between rounds
ROW_SPREAD = 0.5  # between one person's rows; the standard deviation of the time's logarithm
PACE_SPREAD = 0.25  # the same, between people
CASUAL_SHARE = 0.48  # of a person's rows

SEED = 1
MATCHES = 1000
FEWER_MATCHES = {"extreme": 200}


def person(rules: Rules, clues: Clues, rng: np.random.Generator) -> Pegs:
    """Mostly minds every row, and sometimes only the latest."""
    return (casual if rng.random() < CASUAL_SHARE else steady)(rules, clues, rng)


def scatter(spread: float, rng: np.random.Generator) -> float:
    """A factor that is 1 on average."""
    return rng.lognormal(-(spread**2) / 2, spread)


def row_seconds(rules: Rules, pace: float, rng: np.random.Generator) -> float:
    """A person keeps one `pace` for a match, drawn as `scatter(PACE_SPREAD, rng)`."""
    return ROW_SECONDS_PER_HOLE * rules.pegs * pace * scatter(ROW_SPREAD, rng)


class Move(NamedTuple):
    done_at: float
    make: Callable[[Match], Match]


class Played(NamedTuple):
    match: Match
    length: float  # in minutes, or in days
    idle: float = 0  # the share of a player's time with nothing to do


def next_move(match: Match, seat: Seat, pace: float, now: float, rng: np.random.Generator) -> Move:
    """A player who could do either hides a code before breaking one."""
    owed = (round for round in match.rounds if round.to_move == seat)
    round = min(owed, key=lambda round: round.phase != "coding")
    number, row = round.number, len(round.rows)
    if round.code is None:
        code = random_code(round.rules, random.Random(rng.random()))
        return Move(now + HIDING_SECONDS, lambda m: play.set_code(m, seat, number, code))
    if round.phase == "keying":
        keys = keys_for(round.code, round.rows[-1].pegs)
        return Move(now + KEYING_SECONDS, lambda m: play.place_keys(m, seat, number, row, keys))
    done_at, deadline = now + row_seconds(round.rules, pace, rng), timing.deadline(round)
    if deadline and done_at >= deadline:
        return Move(deadline, lambda m: play.run_out_of_time(m, number))
    pegs = person(round.rules, tuple((r.pegs, r.keys) for r in round.rows if r.keys), rng)
    return Move(done_at, lambda m: play.guess(m, seat, number, row + 1, pegs, done_at))


def in_one_sitting(match: Match, rng: np.random.Generator) -> Played:
    paces = {seat: scatter(PACE_SPREAD, rng) for seat in SEATS}
    busy: dict[Seat, Move] = {}
    now = idle = 0.0
    while not match.result:
        for seat in sorted(match.to_move - busy.keys()):
            busy[seat] = next_move(match, seat, paces[seat], now, rng)
        move = busy.pop(min(busy, key=lambda seat: busy[seat].done_at))
        idle += 0 if busy else move.done_at - now
        now, rounds = move.done_at, len(match.rounds)
        match = timing.timed(match, move.make, now)
        if len(match.rounds) > rounds:
            now += MOVING_ON_SECONDS
    return Played(match, now / 60, idle / len(SEATS) / now)


def day_by_day(match: Match, rng: np.random.Generator) -> Played:
    """Each player visits once a day, never with the other, and does all that they can."""
    days = 0
    while not match.result:
        days += 1
        for seat in SEATS:
            while seat in match.to_move:
                match = next_move(match, seat, 1, 0, rng).make(match)
    return Played(match, days)


def simulate(preset: str, way: str, matches: int) -> list[Played]:
    rules, rng = ways.played(way, PRESETS[preset]), np.random.default_rng(SEED)
    run = day_by_day if way == "daily" else in_one_sitting
    return [run(lobby.start_agreed("blue", rules, SEATS[n % 2]), rng) for n in range(matches)]


def rounded(length: float, way: str) -> int:
    return round(length) if way == "daily" or length < 10 else 5 * round(length / 5)


def summary(sample: list[Played], way: str) -> str:
    lengths = [played.length for played in sample]
    mean, error = statistics.fmean(lengths), statistics.stdev(lengths) / len(sample) ** 0.5
    rounds = [round for played in sample for round in played.match.rounds]
    rows = sum(len(round.rows) for round in rounds)
    parts = [
        f"{rounded(mean, way)} {'days' if way == 'daily' else 'min'} ({mean:.2f} ± {error:.2f})",
        f"{len(rounds) / len(sample):.1f} rounds",
        f"{rows / len(sample):.1f} rows",
        f"{rows / len(rounds):.2f} a code",
    ]
    if way != "daily":
        parts.append(f"idle {statistics.fmean(played.idle for played in sample):.0%}")
    if way == "quick":
        late = statistics.fmean(round.ending == "out_of_time" for round in rounds)
        parts.append(f"out of time {late:.1%}")
    return ", ".join(parts)


def main() -> None:
    for preset in PRESETS:
        print(preset)
        for way in ways.WAYS:
            sample = simulate(preset, way, FEWER_MATCHES.get(preset, MATCHES))
            print(f"  {way}: {summary(sample, way)}", flush=True)


if __name__ == "__main__":
    main()
