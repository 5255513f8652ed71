"""Many matches at the pace of people, where few commands arrive together.

Each page pings every 8 seconds. Each match has a move every 20 seconds, with five drafts to a move.
"""

import asyncio
import random
import time
from collections.abc import Iterator
from itertools import islice

from benchmarks.bots import Json, Pair

HEARTBEAT_SECONDS = 8  # of each page
MOVE_SECONDS = 20
DRAFTS_TO_A_MOVE = 5
MOST_MOVES_BEFORE = 26  # a match takes at least 30, so none ends during a measurement

Plans = list[tuple[Pair, Iterator[Json]]]


async def under_way(pairs: list[Pair]) -> Plans:
    """Play each match some way, since a later view is a larger one."""

    async def advance(pair: Pair, plan: Iterator[Json], moves: int) -> None:
        for move in islice(plan, moves):
            await pair.move(**move)

    plans, rng = [(pair, pair.plan()) for pair in pairs], random.Random(1)
    for start in range(0, len(plans), 50):
        some = plans[start : start + 50]
        await asyncio.gather(*(advance(*each, rng.randint(1, MOST_MOVES_BEFORE)) for each in some))
    return plans


async def live(plans: Plans, seconds: int, playing: bool, latencies: list[float]) -> None:
    """Send every page's heartbeats for so long, and with `playing` its drafts and moves too."""
    rng, start = random.Random(1), time.monotonic()

    def every(period: float, kind: str) -> list[tuple[float, str, int]]:
        first = rng.uniform(0, period)
        return [(first + turn * period, kind, turn) for turn in range(round(seconds / period))]

    async def sit(pair: Pair, plan: Iterator[Json]) -> None:
        agenda, skew = every(HEARTBEAT_SECONDS / 2, "heartbeat"), rng.randint(0, DRAFTS_TO_A_MOVE)
        if playing:
            agenda += every(MOVE_SECONDS / (DRAFTS_TO_A_MOVE + 1), "play")
        for at, kind, turn in sorted(agenda):
            await asyncio.sleep(start + at - time.monotonic())
            if kind == "heartbeat":
                await pair.heartbeat(turn)
            elif (turn + skew) % (DRAFTS_TO_A_MOVE + 1):
                await pair.draft()
            else:
                latencies.append(await pair.move(**next(plan)))

    await asyncio.gather(*(sit(*each) for each in plans))
